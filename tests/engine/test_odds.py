from dataclasses import replace

import pytest

from legion.engine.errors import RuleError
from legion.engine.odds import MAX_JOBS, MAX_MATCHES, Odds, count_wins, estimate_odds
from legion.engine.rolling import roll
from tests.engine.bouts import bout, wrestler

BOUT = bout(wrestler("A"), wrestler("B", level=4), wrestler("C", hp=250))


def test_match_i_is_the_bout_rolled_with_seed_slash_i():
    winners = [roll(replace(BOUT, seed=f"s/{number}")).winner for number in range(40)]
    assert estimate_odds(BOUT, "s", 40).wins == tuple(winners.count(side) for side in range(3))
    assert [count_wins(BOUT, "s", n, n + 1).wins.index(1) for n in range(40)] == winners


@pytest.mark.parametrize("jobs", [1, 3])
def test_any_number_of_jobs_gives_the_same_answer_and_reports_all_its_work(jobs):
    batches = []
    odds = estimate_odds(
        BOUT, "s", 1001, jobs=jobs, on_progress=batches.append, start_method="spawn"
    )
    assert odds == count_wins(BOUT, "s", 0, 1001)
    assert sum(batches) == 1001
    assert len(batches) > 1


def test_the_margin_is_that_of_the_side_nearest_to_even():
    assert Odds((1000, 5000, 4000)).margin == pytest.approx(0.0098)


def test_a_clean_sweep_is_not_certainty():
    assert Odds((1000, 0)).margin == 0.003
    assert Odds((1, 0)).margin == 1


@pytest.mark.parametrize(
    ("matches", "jobs"), [(0, 1), (MAX_MATCHES + 1, 1), (1, 0), (1, MAX_JOBS + 1)]
)
def test_a_run_past_the_limits_is_refused(matches, jobs):
    with pytest.raises(RuleError, match="from 1 to"):
        estimate_odds(BOUT, "s", matches, jobs=jobs)
