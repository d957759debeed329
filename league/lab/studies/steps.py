"""Every study, and the two things that a worker does for a run, which take and give plain JSON."""

import json
from collections.abc import Sequence
from pkgutil import resolve_name

from league.lab.studies.balance.plan import BALANCE
from league.lab.studies.cup import CUP_CHANCES
from league.lab.studies.house.card_worth import CARD_WORTH
from league.lab.studies.house.survey import ORDER_WORTH, SURVEY
from league.lab.studies.match_odds import MATCH_ODDS
from league.lab.studies.points import POINTS
from league.lab.studies.search import SEARCH
from league.lab.studies.study import Json, Study
from league.lab.studies.try_out import TRY_OUT

STUDIES: tuple[Study, ...] = (
    TRY_OUT,
    SEARCH,
    POINTS,
    MATCH_ODDS,
    CUP_CHANCES,
    BALANCE,
    SURVEY,
    ORDER_WORTH,
    CARD_WORTH,
)


def study_named(name: str) -> Study:
    for study in STUDIES:
        if study.name == name:
            return study
    raise LookupError(f"This release has no study called {name!r}.")


def plan_round(study: str, inputs: Json, answers: Sequence[Sequence[Json]]) -> Json:
    """Replay the answers of each round so far, to reach the next `jobs` or the `result`."""
    rounds = study_named(study).rounds(inputs)
    earlier = iter(answers)
    try:
        jobs = next(rounds)
        # A round with no jobs leaves nothing in the database.
        while (answered := next(earlier, None) if jobs else []) is not None:
            jobs = rounds.send(answered)
    except StopIteration as end:
        return _as_stored({"result": end.value})
    steps = [
        {
            "function": f"{job.function.__module__}:{job.function.__qualname__}",
            "arguments": job.arguments,
            "work": job.work,
        }
        for job in jobs
    ]
    return _as_stored({"jobs": steps})


def do_job(function: str, arguments: Json) -> Json:
    return _as_stored(resolve_name(function)(arguments))


def _as_stored(value: Json) -> Json:
    """What the database can't hold is the study's fault, so it is raised here."""
    stored: Json = json.loads(json.dumps(value, allow_nan=False))
    return stored
