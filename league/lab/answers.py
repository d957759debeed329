"""How the sweep gets the site's own questions answered, a few at a time."""

from collections.abc import Sequence

from league.lab.runs import find_runs, start_run
from league.lab.studies.study import Json, Study

MOST_AT_ONCE = 12


def answers_so_far(study: Study, questions: Sequence[Json]) -> list[Json | None]:
    """Starts the first few that have none. A later sweep collects them."""
    runs = find_runs(study, list(questions)) if questions else []
    waiting = [
        (inputs, run)
        for inputs, run in zip(questions, runs, strict=True)
        if not (run and run.is_done)
    ]
    for inputs, run in waiting[:MOST_AT_ONCE]:
        if not (run and run.is_running):
            start_run(actor=None, study=study, inputs=inputs)
    return [run.result if run and run.is_done else None for run in runs]
