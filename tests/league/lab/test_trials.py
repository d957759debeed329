from collections import Counter
from dataclasses import replace

from league.lab.studies.study import Study
from league.lab.studies.trials import Trial, roll_trials
from legion.engine.events import MoveTried
from legion.engine.odds import estimate_odds
from legion.engine.rolling import roll
from tests.support.bouts import bout_of


def summaries_of(*trials):
    return Study("test", lambda inputs: roll_trials(trials), lambda inputs: 0).complete({})


def test_trials_give_the_odds_commands_answer_however_they_are_cut_up():
    small, large = Trial(bout_of("A", "B"), "s", 7), Trial(bout_of("A", "B", "C"), "s", 3_400)
    for trial, summary in zip(
        (small, large, small), summaries_of(small, large, small), strict=True
    ):
        assert summary.odds == estimate_odds(trial.bout, trial.seed, trial.matches)


def test_endings_and_lengths_agree_with_the_transcripts():
    bout = bout_of("A", "B")
    results = [roll(replace(bout, seed=f"s/{number}")) for number in range(60)]
    (summary,) = summaries_of(Trial(bout, "s", 60))
    pins = Counter(result.winner for result in results if result.falls[-1].by == "pinfall")
    assert summary.pinfalls == (pins[0], pins[1])
    turns = (sum(isinstance(event, MoveTried) for event in result.events) for result in results)
    assert summary.lengths == Counter(turns)
