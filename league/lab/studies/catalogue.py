"""Every study that can be run. A worker finds one here by its name."""

from league.lab.studies.balance.plan import BALANCE
from league.lab.studies.study import Study

STUDIES: tuple[Study, ...] = (BALANCE,)


def study_named(name: str) -> Study:
    for study in STUDIES:
        if study.name == name:
            return study
    raise LookupError(f"This release has no study called {name!r}.")
