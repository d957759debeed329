"""Every study that can be run. A worker finds one here by its name."""

from league.lab.studies.balance.plan import BALANCE
from league.lab.studies.cup import CUP_CHANCES
from league.lab.studies.house.card_worth import CARD_WORTH
from league.lab.studies.house.survey import ORDER_WORTH, SURVEY
from league.lab.studies.match_odds import MATCH_ODDS
from league.lab.studies.points import POINTS
from league.lab.studies.search import SEARCH
from league.lab.studies.study import Study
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
