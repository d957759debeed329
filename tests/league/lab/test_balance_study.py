import json
from itertools import product

import pytest

from league.lab.studies.balance.builds import (
    STARTING_BUILDS,
    Build,
    levels_by_promise,
    list_from,
    with_points,
)
from league.lab.studies.balance.contests import Contest, Edge, hold_contests
from league.lab.studies.balance.figures import EVEN, chance, spread
from league.lab.studies.balance.findings import Report
from league.lab.studies.balance.plan import BALANCE, balance_inputs, contests_for
from league.lab.studies.study import MOST_WORK_TO_A_JOB, Study
from legion.engine.bout import Rules
from legion.engine.checks import Check
from legion.engine.legality import cap_problems, strategy_problems
from legion.engine.progression import Scale
from tests.wording import Says

FEW = [[5, 5, 4], [8, 3, 3], [1, 5, 8]]
CAPS = [{}, {5: 3}, {5: 1, 4: 1}, {1: 0, 5: 0}, dict.fromkeys(range(1, 6), 3)]


def usual_inputs(**changes):
    return balance_inputs(Scale(), Rules(), {}, 10) | changes


def wins_in(contest):
    def rounds(_):
        return (yield from hold_contests({"test": contest}))

    return Study("test", rounds, len).complete({})["test"]


def overall(edge, check="lowest", builds=FEW):
    contest = Contest(builds, 60, check, {}, 1800 // len(builds) ** 2, edge)
    return chance(sum(wins_in(contest)), contest.matches)


def report_on(wins):
    """Every build wins half of 1,000 matches, but for the contests given."""
    inputs = usual_inputs(builds=FEW)
    counts = dict.fromkeys(contests_for(inputs), [500] * 3) | wins
    return Report(inputs, {name: {"wins": w, "matches_each": 1000} for name, w in counts.items()})


def test_every_legal_split_of_the_starting_points_is_a_build():
    assert len(set(STARTING_BUILDS)) == 48
    assert all(sum(build) == 14 and 1 <= min(build) <= max(build) <= 8 for build in STARTING_BUILDS)


@pytest.mark.parametrize("caps", CAPS)
def test_every_list_is_legal_and_obeys_the_caps(caps):
    named = {str(level): most for level, most in caps.items()}
    for check, level in product(Check, (None, 5)):
        edge = Edge(level=level)
        for wrestler in Contest(STARTING_BUILDS, 60, check, named, 1).wrestlers("A", edge):
            assert not [*strategy_problems(wrestler.strategy)]
            assert not [*cap_problems(wrestler.strategy, caps)]


def test_a_capped_favourite_gets_the_repeats_and_comes_first():
    assert [move.level for move in list_from([5, 1], {5: 3})] == [5] * 18 + [1] * 12
    assert [move.level for move in list_from([5, 1], {5: 1})] == [5, 1] * 14


def test_a_build_favours_the_level_that_it_can_land():
    favourites = {(8, 3, 3): 1, (1, 6, 7): 2, (6, 1, 7): 3, (7, 6, 1): 4, (5, 5, 4): 5}
    for split, level in favourites.items():
        assert levels_by_promise(Build(*split), Check.LOWEST, {})[0] == level


def test_new_points_go_where_they_count_and_take_none_away():
    assert with_points(Build(6, 6, 2), 2, Check.LOWEST, {}) == (7, 7, 2)
    assert with_points(Build(6, 6, 2), 0, Check.LOWEST, {}) == (6, 6, 2)


def test_identical_wrestlers_are_even():
    assert (overall(Edge()) - EVEN).is_noise
    twins = Contest([[5, 5, 4]] * 4, 60, "lowest", {}, 200)
    wins = wins_in(twins)
    assert sum(wins) == twins.matches == 1200
    assert spread([chance(count, twins.matches_each) for count in wins]).is_noise


def test_more_hp_helps_and_points_help_further():
    alone = overall(Edge(hp=20))
    for gain in (alone - EVEN, overall(Edge(hp=20, points=4)) - alone):
        assert gain.value > gain.margin


def test_a_champion_has_the_better_of_it():
    gain = overall(Edge(champion=True), builds=[[8, 3, 3]]) - EVEN
    assert gain.value > gain.margin


def test_the_average_check_favours_level_5_more_than_a_die_for_each():
    gap = overall(Edge(level=5), "average") - overall(Edge(level=5), "each")
    assert gap.value > gap.margin


def test_the_spread_is_the_standard_deviation_less_the_noise():
    figure = spread([chance(wins, 10**6) for wins in (400_000, 600_000)])
    assert figure.value == pytest.approx(0.1, abs=1e-4)
    assert spread([chance(wins, 100) for wins in (48, 52)]).value == 0


@pytest.mark.parametrize("hp", [1, 60, 61, 80, 120, 250])
def test_the_report_keeps_to_its_budget_at_any_hp(hp):
    inputs = balance_inputs(Scale(hp, 250), Rules(), {}, 100)
    jobs = next(BALANCE.rounds(inputs))
    assert sum(contest.matches for contest in contests_for(inputs).values()) <= 700_000
    assert sum(job.work for job in jobs) == BALANCE.work(inputs) <= 800_000
    assert max(job.work for job in jobs) <= MOST_WORK_TO_A_JOB


def test_only_caps_that_are_tighter_and_leave_room_are_tried():
    caps = {1: 0, 2: 3, 3: 3, 4: 4, 5: 6}
    names = contests_for(balance_inputs(Scale(), Rules(Check.EACH), caps, 10))
    assert [name for name in names if name.startswith("cap ")] == ["cap 4 at 3"]
    assert "level 1" not in names
    assert "check each" not in names


@pytest.mark.parametrize(
    ("scale", "award", "expected"),
    [(Scale(), 10, (10, 2)), (Scale(), 9, (9, 0)), (Scale(60, 65), 10, (5, 0))],
)
def test_the_captain_has_what_the_season_would_give(scale, award, expected):
    inputs = balance_inputs(scale, Rules(), {}, award)
    assert (inputs["captains_hp"], inputs["captains_points"]) == expected


def test_jobs_give_the_same_answer_after_being_stored():
    job = next(BALANCE.rounds(usual_inputs(builds=FEW, caps={"5": 3}, effort=1)))[1]
    assert job.function(json.loads(json.dumps(job.arguments))) == job.do()


def test_findings_say_when_they_are_within_the_noise():
    report = report_on({"now": [510, 500, 490]})
    assert report.builds_in_words.startswith("No build stands out")
    assert "within the noise" in report.levels_in_words
    for finding in report.edges + report.by_level + report.other_checks + report.tighter_caps:
        assert "within the noise" in finding.words


def test_findings_follow_the_figures():
    report = report_on(
        {
            "now": [500, 700, 300],
            "captain": [600] * 3,
            "level 2": [500, 500, 800],
            "check each": [500, 900, 100],
            "cap 1 at 0": [550, 450, 500],
        }
    )
    assert report.builds_in_words == Says("8/3/3 leads", "70.0% ±2.8", "1/5/8", "last")
    assert report.edges[0].words == Says("10 HP", "adds", "10.0 ±1.8")
    assert report.levels_in_words == Says("level 2", "best", "10.0 ±2.5")
    assert report.by_level[1].words == Says("level 2", "clearly", "best", "1/5/8")
    assert report.other_checks[1].words == Says("“each”", "widens")
    assert report.other_checks[1].words == Says("8/3/3", "90.0% ±1.9", "still first")
    ban = report.tighter_caps[1].words
    assert ban == Says("ban", "level 1", "narrows")
    assert ban == Says("5/5/4", "lead", "55.0% ±3.1", "8/3/3", "45.0%")
