from legion.core.colours import COLOURS, told_apart


def test_teammates_who_meet_have_a_colour_each_while_any_is_left():
    assert told_apart(["blue", "red", "blue"]) == ["blue", "red", "gold"]
    crowd = told_apart(["red"] * (len(COLOURS) + 1))
    assert crowd == [*COLOURS, "red"]
