import random
from collections import Counter
from itertools import permutations

import pytest

from league.standings.ranking import TIE_BREAKS, Showing, rank
from roster.seasons.models import TieBreak
from tests.wording import Says

NAMES = dict(enumerate("ABCD"))
USUAL = list(TIE_BREAKS)
ORDERS = [order for length in range(4) for order in permutations(USUAL, length)]


def singles(*results):
    """Each reads "AB", for A beating B, or ("AB", HP margin)."""
    showings = []
    for match, result in enumerate(results):
        pair, margin = (result, 0) if isinstance(result, str) else result
        winner, loser = map("ABCD".index, pair)
        showings += [
            Showing(winner, match, 0, 2, True, margin),
            Showing(loser, match, 1, 0, False, -margin),
        ]
    return showings


def table(showings, order=USUAL):
    return {NAMES[p.team]: (p.rank, p.tie_break) for p in rank(NAMES, showings, order)}


def test_every_tie_break_that_a_season_can_choose_has_a_metric():
    assert set(TIE_BREAKS) == set(TieBreak.values)


def test_two_teams_are_split_by_their_meeting_and_the_others_get_no_words():
    words = "A and B are level on 4 points. Split by head-to-head points: B 2, A 0."
    assert table(singles("BA", "AC", "AD", "BD", "CD")) == {
        "B": (1, words),
        "A": (2, words),
        "C": (3, None),
        "D": (4, None),
    }


def test_the_list_starts_again_among_those_still_level():
    places = table(singles(("AB", 9), "BC", ("CA", 3), ("BD", 12), "CD", ("AD", 1)))
    assert [places[name][0] for name in "ABCD"] == [1, 2, 3, 4]
    assert places["B"][1] == Says(
        "A, B and C",
        "4 points",
        "HP margin",
        "A 7, B 3, C 3",
        "B and C",
        "head-to-head",
        "B 2, C 0",
    )


def test_teams_that_nothing_splits_share_a_place_and_the_next_is_skipped():
    places = table(singles("AC", "BD"))
    assert [places[name][0] for name in "ABCD"] == [1, 1, 3, 3]
    assert places["A"][1] == Says(
        "A and B",
        "2 points",
        "head-to-head",
        "0 each",
        "wins",
        "1 each",
        "HP margin",
        "0 each",
        "share",
    )


def test_partners_on_one_side_have_not_met():
    together = [Showing(0, 0, 0, 2, True, 0), Showing(1, 0, 0, 1, False, 0)]
    places = table([*together, Showing(1, 1, 0, 1, False, 0)], ["head-to-head"])
    assert places["A"][0] == places["B"][0] == 1


def naive_figure(criterion, team, level, showings):
    def met(match):
        there = [s for s in showings if s.match == match and s.team in level]
        return any(a.team != b.team and a.side != b.side for a in there for b in there)

    own = [s for s in showings if s.team == team]
    return {
        "points": sum(s.points for s in own),
        "head-to-head": sum(s.points for s in own if met(s.match)),
        "wins": sum(s.won for s in own),
        "hp-margin": sum(s.hp_margin for s in own),
    }[criterion]


def naive_rank(team, showings, order):
    """Follow one team, dropping at each step those found to be above or below it."""
    level, above, untried = set(NAMES), 0, ["points"]
    while untried:
        criterion = untried.pop(0)
        figures = {other: naive_figure(criterion, other, level, showings) for other in level}
        above += sum(figure > figures[team] for figure in figures.values())
        still = {other for other in level if figures[other] == figures[team]}
        if still != level or criterion == "points":
            level, untried = still, list(order)
    return above + 1


def random_season(dice):
    showings = []
    for match in range(dice.randint(2, 7)):
        sides, winner = dice.choice([[0, 1], [0, 1], [0, 0, 1, 1], [0, 1, 2]]), dice.choice([0, -1])
        for side in sides:
            points = 1 if winner < 0 else 2 * (side == winner)
            margin = dice.randint(-1, 1)
            showings.append(Showing(dice.randrange(4), match, side, points, points == 2, margin))
    return showings


@pytest.mark.parametrize("order", ORDERS, ids="/".join)
@pytest.mark.slow
def test_ties_of_every_size_agree_with_a_naive_count_whatever_order_results_come_in(order):
    dice, seen = random.Random(4), Counter()
    while min(seen[size] for size in (2, 3, 4)) < 15:
        showings = random_season(dice)
        totals = [naive_figure("points", team, (), showings) for team in NAMES]
        size = max(Counter(totals).values())
        seen[size] += 1
        if seen[size] > 30:
            continue
        places = rank(NAMES, showings, order)
        assert {p.team: p.rank for p in places} == {
            t: naive_rank(t, showings, order) for t in NAMES
        }
        assert [p.rank for p in places] == sorted(p.rank for p in places)
        for place in places:
            assert (place.tie_break is None) == (totals.count(totals[place.team]) == 1)
            shares = sum(other.rank == place.rank for other in places) > 1
            assert shares == (place.tie_break or "").endswith("share the place.")
        assert rank(NAMES, dice.sample(showings, len(showings)), order) == places
