"""How far a season's awards have got, for checklists and warnings."""

from dataclasses import dataclass

from league.awards.cup import CUP, cup_of
from league.awards.finish import is_over
from league.awards.honours import honours_of
from league.awards.weekly import weeks_without_award
from legion.engine.progression import Award
from matches.shows.models import Show
from roster.seasons.models import Season
from roster.teams.models import Team


@dataclass(frozen=True)
class Progress:
    is_over: bool
    """Every week is published, or the commissioner has ended the season early."""
    weekly_missing: list[Show]
    unconfirmed: list[Award]
    cup_given: bool
    level_teams: list[Team]
    """Those that share first place, until a playoff has split them."""
    playoff: Show | None
    """One that is booked, and not yet published."""
    in_doubt: list[Award]


def progress_of(season: Season) -> Progress:
    honours, cup = honours_of(season), cup_of(season)
    return Progress(
        is_over=is_over(season),
        weekly_missing=weeks_without_award(season),
        unconfirmed=[honour.award for honour in honours if not honour.holding.is_decided],
        cup_given=cup.is_given,
        level_teams=cup.top if cup.is_level else [],
        playoff=cup.pending_playoff if cup.is_level else None,
        in_doubt=[h.award for h in honours if h.is_in_doubt] + ([CUP] if cup.is_in_doubt else []),
    )
