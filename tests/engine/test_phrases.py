from legion.engine.phrases import count_of, either, join_names, series


def test_a_series_of_any_length():
    assert [series("abc"[:length]) for length in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert either([1, 2]) == "1 or 2"
    assert join_names(["Ann", "Bo", "Cy"]) == "Ann, Bo & Cy"


def test_only_one_is_singular():
    assert [count_of(n, "week") for n in (0, 1, 1200)] == ["0 weeks", "1 week", "1,200 weeks"]
    assert [count_of(n, "match", "matches") for n in (1, 2)] == ["1 match", "2 matches"]
