import pytest

from legion.core.numbers import MAX_ID, whole_number


@pytest.mark.parametrize(("text", "number"), [("0", 0), (" 12 ", 12), ("999999999", MAX_ID)])
def test_plain_digits_are_read(text, number):
    assert whole_number(text) == number


@pytest.mark.parametrize(
    "text", [None, "", "-1", "+1", "1.0", "1_0", "1 0", "²", "٣", "1\0", "1000000000", "9" * 5000]
)
def test_anything_else_is_none(text):
    assert whole_number(text) is None


def test_the_most_is_allowed_and_no_more():
    assert [whole_number(text, most=8) for text in ("8", "9")] == [8, None]
