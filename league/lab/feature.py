"""What the Lab and the odds add to the league."""

from league.lab.cup_chances import keep_cup_chances_current
from league.lab.expectations import keep_expectations_current
from league.lab.odds import keep_odds_current
from league.lab.runs import forget_questions, prune_runs
from league.lab.tasks import resume_runs
from legion.core.backup_policy import LEFT_OUT, WHOLE
from legion.core.features import Feature
from roster.signals import (
    handler_left,
)

FEATURE = Feature(
    reactions=[handler_left.then(forget_questions)],
    sweepers=[keep_odds_current, keep_cup_chances_current, keep_expectations_current, resume_runs],
    pruning=[prune_runs],
    backup={
        "lab.Charge": LEFT_OUT,
        "lab.Run": LEFT_OUT,
        "lab.CupForecast": WHOLE,
        "lab.Expectation": WHOLE,
        "lab.Interest": WHOLE,
        "lab.MatchOdds": WHOLE,
        "lab.Step": WHOLE,
    },
)
