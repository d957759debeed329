from collections import Counter
from itertools import combinations, product
from math import prod

import pytest

from league.lab.studies import cup
from league.lab.studies.study import MOST_WORK_TO_A_JOB
from legion.engine.bout import Bout
from legion.engine.bout_json import wrestler_to_json
from legion.engine.match_types import MatchType
from legion.engine.odds import estimate_odds
from tests.support.bouts import wrestler

OPH = wrestler_to_json(wrestler("oph"))


def inputs_for(points, booked=(), unbooked=(), squads=None):
    return {
        "points": points,
        "booked": list(booked),
        "unbooked": [{"draw_points": 1} | week for week in unbooked],
        "squads": squads or [[] for _ in points],
        "check": "lowest",
    }


def enumerated(points, booked):
    chances = [0] * len(points)
    for winners in product(*booked):
        totals = list(points)
        for team, gain in (gain for _, gains in winners for gain in gains):
            totals[team] += gain
        likelihood = prod(weight for weight, _ in winners)
        level = [team for team, total in enumerate(totals) if total == max(totals)]
        for team in level:
            chances[team] += likelihood / len(level)
    return [chance / sum(chances) for chance in chances]


def test_booked_matches_agree_with_counting_every_way_that_they_can_go():
    booked = [
        [[70, [[0, 2]]], [30, [[1, 2]]]],
        [[45, [[1, 4]]], [55, [[2, 2], [0, 2]]]],
        [[1, [[0, 3]]], [1, [[2, 3]]], [1, []], [0, [[3, 3]]]],
    ]
    chances = cup.CUP_CHANCES.complete(inputs_for([0, 2, 2, 0], booked))["chances"]
    assert chances == pytest.approx(enumerated([0, 2, 2, 0], booked), abs=0.015)
    assert sum(chances) == pytest.approx(1)
    assert chances[3] == 0


def test_an_unbooked_week_takes_its_chances_from_the_engine():
    strong, weak = wrestler("oph", hp=80), wrestler("citizen")
    p = estimate_odds(Bout(MatchType.SINGLES, ((strong,), (weak,))), "apart", 1500).chances[0]
    squads = [[wrestler_to_json(one)] * 4 for one in (strong, weak)]
    week = {"width": 1, "points": 2, "rounds": 2}
    chances = cup.CUP_CHANCES.complete(inputs_for([0, 2], (), [week], squads))["chances"]
    # Two points behind, it needs both matches.
    assert chances[0] == pytest.approx(p * p, abs=0.06)


def test_an_odd_number_of_like_teams_have_like_chances():
    week = {"width": 2, "points": 2, "rounds": 1}
    arguments = {
        **inputs_for([0] * 3, (), [week]),
        **{"sizes": [2] * 3, "chances": {"2": [[0.5] * 3] * 3}, "batch": 0, "seasons": 6000},
    }
    assert cup.play_seasons(arguments)["cups"] == pytest.approx([2000] * 3, abs=120)


@pytest.mark.parametrize("count", range(2, 10))
def test_every_two_teams_meet_once_and_none_twice_in_a_round(count):
    rounds = cup.round_robin(range(count))
    met = Counter(tuple(sorted(pair)) for pairs in rounds for pair in pairs)
    assert met == Counter(combinations(range(count), 2))
    assert all(len({t for pair in pairs for t in pair}) == count // 2 * 2 for pairs in rounds)


def test_the_longest_season_of_32_teams_of_8_is_bounded_work_in_small_jobs():
    weeks = [{"width": 1, "points": 2, "rounds": 8}, {"width": 2, "points": 2, "rounds": 4}] * 26
    inputs = inputs_for([0] * 32, (), weeks, [[OPH] * 8] * 32)
    rounds = cup.CUP_CHANCES.rounds(inputs)
    jobs = [*next(rounds), *rounds.send([])]
    assert max(job.work for job in jobs) <= MOST_WORK_TO_A_JOB
    assert sum(job.work for job in jobs) == cup.CUP_CHANCES.work(inputs) < 125_000


def test_luck_in_the_measuring_does_not_part_teams_that_are_alike():
    arguments = {"squads": [[OPH] * 2] * 2, "check": "lowest", "meetings": [[2, 0, 1, 0, 1, 15]]}
    wins = cup.roll_meetings(arguments)["wins"]
    assert wins["2 0 1"] == wins["2 1 0"] == 15
