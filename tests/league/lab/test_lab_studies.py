from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.lab.studies.orders import is_legal, neutral_order, with_moves
from league.lab.studies.points import POINTS, ways_to_spend
from league.lab.studies.search import SEARCH
from league.lab.studies.try_out import TRY_OUT, Field, gap_between
from legion.engine.bout import Bout, Rules
from legion.engine.bout_json import wrestler_to_json
from legion.engine.checks import Check
from legion.engine.legality import strategy_problems
from legion.engine.match_types import MatchType
from legion.engine.moves import Move
from legion.engine.odds import count_wins
from legion.engine.sheets import read_sheet
from tests.support.bouts import wrestler

EXAMPLES = Path(__file__).parents[3] / "examples"
OPH, CITIZEN = (
    read_sheet((EXAMPLES / name).read_bytes()).wrestler for name in ("oph.txt", "citizen.txt")
)
move_sets = st.lists(st.integers(1, 5), min_size=15, max_size=15).map(
    lambda levels: tuple(Move(f"Move {n}", level) for n, level in enumerate(levels))
)


def question(builds, opponents, matches, **more):
    return {
        "builds": list(map(wrestler_to_json, builds)),
        "opponents": list(map(wrestler_to_json, opponents)),
        "check": "lowest",
        "seed": "test",
        "matches": matches,
        **more,
    }


def watched(study, inputs):
    """The result, and every job on the way."""
    rounds, done = study.rounds(inputs), []
    try:
        jobs = next(rounds)
        while True:
            done += jobs
            jobs = rounds.send([job.do() for job in jobs])
    except StopIteration as end:
        return end.value, done


def test_a_try_out_counts_what_the_engine_rolls_under_the_check():
    result = TRY_OUT.complete(question([OPH, OPH], [CITIZEN, OPH], 200, check="each"))
    one, two = result["builds"]
    bout = Bout(MatchType.SINGLES, ((OPH,), (CITIZEN,)), rules=Rules(Check.EACH))
    assert one["by_opponent"][0] == [*count_wins(bout, "test/0", 0, 100).wins, 0]
    assert one == two
    assert sum(one["record"]) == sum(count for _, count in one["lengths"]) == 200
    assert one["pinfalls"][0] + one["submissions"][0] == one["record"][0]


def test_a_gap_is_clear_only_outside_both_margins():
    assert gap_between([5100, 4900, 0], [5000, 5000, 0]).margin == pytest.approx(0.01386, abs=1e-5)
    assert gap_between([5100, 4900, 0], [5000, 5000, 0]).is_noise
    assert not gap_between([5000, 5000, 0], [5200, 4800, 0]).is_noise


def test_a_large_field_is_sampled_evenly_by_hp():
    field = Field(tuple(wrestler("X", hp=hp) for hp in range(99, 59, -1)), Rules())
    assert [one.hp for one in field.sample(4).opponents] == [65, 75, 85, 95]


def test_reordering_makes_oph_clearly_better_against_citizen_on_fresh_dice():
    inputs = question([OPH], [CITIZEN], 45_000)
    result, jobs = watched(SEARCH, inputs)
    gain = gap_between(result["after"], result["before"])
    assert gain.value > gain.margin
    assert {Move(**entry) for entry in result["strategy"]} == set(OPH.strategy)
    slices = [one for job in jobs for one in job.arguments["slices"]]
    assert sum(one["stop"] - one["start"] for one in slices) <= 45_000
    assert sum(job.work for job in jobs) <= SEARCH.work(inputs)
    assert slices[-1]["seed"] == slices[-2]["seed"]
    assert slices[-1]["seed"] not in {one["seed"] for one in slices[:-2]}


@settings(max_examples=8, derandomize=True, deadline=None)
@given(move_sets)
def test_the_search_gives_a_legal_list_of_the_same_moves(moves):
    build = replace(OPH, strategy=moves, hp=5)
    result = SEARCH.complete(question([build], [replace(CITIZEN, hp=5)], 30))
    found = [Move(**entry) for entry in result["strategy"]]
    assert set(found) == set(moves)
    assert not list(strategy_problems(found))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(move_sets, st.data())
def test_levels_are_legal_exactly_when_the_engine_takes_their_list(moves, data):
    levels = [move.level for move in moves]
    repeats = data.draw(st.lists(st.sampled_from(levels), max_size=17))
    order = tuple(data.draw(st.permutations(levels[data.draw(st.integers(0, 1)) :] + repeats)))
    problems = list(strategy_problems(with_moves(order, moves)))
    assert is_legal(order, Counter(levels)) == (not problems)
    assert not list(strategy_problems(neutral_order(moves)))


def test_points_go_every_way_that_stays_within_the_limit():
    ways = ways_to_spend(wrestler("X", strength=8, speed=7, agility=1), 2)
    assert [tuple(way.attributes.values()) for way in ways] == [(8, 7, 3), (8, 8, 2)]


def test_choices_of_points_are_ranked():
    result = POINTS.complete(question([OPH], [CITIZEN], 200, points=2))
    wins = [choice["record"][0] for choice in result["choices"]]
    assert len(wins) == 6
    assert wins == sorted(wins, reverse=True)
    assert wins[0] > result["now"][0]
