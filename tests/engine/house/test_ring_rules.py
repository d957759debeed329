"""Time limits, stamina, conditions and the arena."""

import pytest

from legion.engine.house.corner import Alignment
from legion.engine.house.move_kinds import Mark, is_hold, mark_left_by
from legion.engine.odds import estimate_odds, odds_to_json
from legion.engine.rolling import roll
from tests.engine.bouts import bout, wrestler
from tests.engine.house.playing import cornered, play, under

A_OPENS = "d6=6 d6=1"
MISS = "d10=10 d10=10"


def times(count, script):
    return " ".join([script] * count)


def test_a_time_limit_ends_in_a_draw_unless_its_last_turn_has_a_fall():
    one = under(bout(wrestler("A", 1), wrestler("B", 1)), time_limit=5)
    draw = play(one, f"{A_OPENS} {times(5, MISS)}")
    assert draw.lines[-1] == "The 5-turn time limit expires. The match is a draw."
    assert (draw.is_over, draw.winner) == (True, None)
    assert play(one, f"{A_OPENS} {times(4, MISS)} d10=1 d4=1").winner == 1


def test_only_the_sides_still_in_the_match_draw():
    three = wrestler("A", 250), wrestler("B", 1), wrestler("C", 250)
    result = roll(under(bout(*three, elimination=True, seed="s"), time_limit=30))
    assert (result.by, result.drawn_sides, result.winning_sides) == ("draw", (0, 2), ())


def test_the_odds_count_draws():
    odds = odds_to_json(
        estimate_odds(under(bout(wrestler("A"), wrestler("B")), time_limit=40), "s", 300)
    )
    assert 0 < odds["draws"] == 300 - sum(odds["wins"])


@pytest.mark.parametrize(("corner", "hp", "pool"), [({}, 60, 3), ({}, 90, 5), ({"rank": 2}, 60, 4)])
def test_the_pool_follows_the_level_and_an_empty_one_costs_a_turn(corner, hp, pool):
    one = under(bout(cornered("A", hp, level=3, **corner), wrestler("B")), stamina=True)
    match = play(one, f"{A_OPENS} d6=3 d10=1 d8=1 {times(pool, 'd6=4 d10=1 d8=1')}")
    assert match.lines[2:4] == ["A: Move 1 (1/8HP)", f"A: is tiring (stamina {pool - 1})"]
    assert match.lines[-1] == f"A: too winded for Move {pool + 2}, catches a breath (stamina 2)"
    assert match.misses == 1


def test_small_moves_cost_no_stamina():
    one = under(bout(wrestler("A", level=2), wrestler("B")), stamina=True)
    assert play(one, f"{A_OPENS} d10=1 d6=1").lines[-1] == "A: Move 1 (1/6HP)"


@pytest.mark.parametrize(
    ("move", "mark"),
    [
        ("Figure-Four", Mark.LEG),
        ("Dropkick to the Knee", Mark.LEG),
        ("Fujiwara Armbar", Mark.ARM),
        ("Forearm", Mark.BLEEDING),
        ("Guillotine Leg Drop", Mark.DAZED),
        ("Single Arm DDT", Mark.DAZED),
        ("Giant Swing", Mark.DAZED),
        ("A Move of My Own", Mark.DAZED),
    ],
)
def test_the_mark_fits_the_move(move, mark):
    assert mark_left_by(move) is mark


def test_a_hold_is_known_by_whole_words():
    names = (
        "Ankle Lock",
        "Hammerlock",
        "Chicken Wing",
        "Chop Block",
        "Giant Swing",
        "Back Cracker",
    )
    assert [name for name in names if is_hold(name)] == list(names[:3])


def test_a_mark_costs_an_attribute_point_until_a_save_and_doesnt_stack():
    a = cornered("A", moves=[("Armbar", 1), ("Wristlock", 1)])
    one = under(bout(a, wrestler("B")), conditions=True)
    two_maximums = times(2, "d10=1 d4=4")
    match = play(one, f"{A_OPENS} {two_maximums} {times(3, MISS)} {MISS} d6=4 {MISS} d6=5 {MISS}")
    assert match.lines.count("B: has a worked arm (-1 STR)") == 1
    assert match.needed[-3:] == ["4 or less", "4 or less", "5 or less"]


def test_less_than_the_maximum_leaves_no_mark():
    one = under(bout(wrestler("A"), wrestler("B")), conditions=True)
    assert play(one, f"{A_OPENS} d10=1 d4=3").lines[-1] == "A: Move 1 (3/4HP)"


def test_bleeding_costs_an_hp_a_turn_but_never_the_last():
    one = under(bout(cornered("A", moves=[("Jab", 1)]), wrestler("B", 6)), conditions=True)
    cut = f"d10=1 d4=4 d100=1 d10=10 {times(2, MISS)}"
    match = play(one, f"{A_OPENS} {cut} {times(2, f'{MISS} d6=1')}")
    assert (match.lines.count("B: bleeds (1HP)"), match.hp["B"]) == (1, 1)


def in_the_arena(level, script, alignment=Alignment.FACE):
    pair = cornered("A", level=level), cornered("B", level=level, alignment=alignment)
    return play(under(bout(*pair), arena=True), f"{A_OPENS} {script}")


def test_cheers_stack_and_from_three_they_raise_def():
    match = in_the_arena(5, times(3, "d10=1 d20=1"), Alignment.HEEL)
    assert [line for line in match.lines if "(cheers" in line] == [
        "A ripple of applause goes round (cheers 1).",
        "The crowd is cheering (cheers 2).",
        "The whole crowd is on its feet (cheers 3: +1 DEF for all but heels).",
    ]
    assert [fighter.defence for fighter in match.fighters] == [5, 4]


def test_boos_cancel_cheers():
    match = in_the_arena(5, "d10=1 d20=1 d10=10 d10=1 d10=1 d10=1 d20=1", Alignment.HEEL)
    assert match.lines[-1] == "The crowd is split down the middle (cheers 0)."


def test_missed_dives_slacken_the_ropes_and_then_dives_are_harder():
    assert in_the_arena(5, times(4, MISS)).needed == ["4 or less"] * 3 + ["3 or less"]


def test_missed_slams_wreck_the_ringside_and_then_slams_hurt_more():
    assert "A: Move 4 (2/12HP)" in in_the_arena(4, f"{times(6, MISS)} d10=1 d12=2").lines
