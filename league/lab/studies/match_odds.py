"""Each side's wins, and the draws, when one bout is rolled many times."""

import hashlib
import json

from league.lab.studies.study import Json, Rounds, Study
from league.lab.studies.trials import Trial, roll_trials
from legion.engine.bout_json import bout_from_json


def digest_of(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def nameless(sheet: Json, name: str = "Wrestler") -> Json:
    """Names decide nothing, so a new one should cost no work, and an old one needn't be kept."""
    return {**sheet, "name": name, "finisher": "Finisher"}


def match_odds_inputs(bout: Json, matches: int) -> Json:
    """The bout's own seed is left behind."""
    sides = [
        [nameless(sheet, f"Wrestler {number}-{place}") for place, sheet in enumerate(side)]
        for number, side in enumerate(bout["sides"])
    ]
    kept = {key: bout[key] for key in ("type", "elimination", "rules")}
    return {"bout": {**kept, "sides": sides}, "matches": matches}


def _trial(inputs: Json) -> Trial:
    # Dice of its own for each bout, so that the errors cancel when chances are added up.
    return Trial(bout_from_json(inputs["bout"]), digest_of(inputs["bout"]), inputs["matches"])


def _rounds(inputs: Json) -> Rounds:
    [summary] = yield from roll_trials([_trial(inputs)])
    partial_draws = [[list(left), count] for left, count in summary.partial_draws.items()]
    return {
        "wins": list(summary.odds.wins),
        "draws": summary.odds.draws,
        "partial_draws": partial_draws,
    }


MATCH_ODDS = Study("match-odds", _rounds, lambda inputs: _trial(inputs).work)
