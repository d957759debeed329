"""How far draft weekend has got."""

from enum import StrEnum

from league.draft.placing import standing_roll, survival_of
from league.draft.turns import draft_of, present_turn
from matches.shows.models import Show
from roster.seasons.models import Season


class Stage(StrEnum):
    NO_PLACING = "no-placing"
    SURVIVAL = "survival"
    """The Survival is booked, and not yet published."""
    PLACED = "placed"
    CAPTAINS_NAMED = "captains-named"
    PICKING = "picking"
    DONE = "done"
    """The picks are over, or the teams were entered."""


def stage_of(season: Season) -> Stage:
    """Public, so it says nothing about a roll until that is published."""
    if draft := draft_of(season):
        if draft.started_at is None:
            return Stage.CAPTAINS_NAMED
        return Stage.PICKING if present_turn(draft) else Stage.DONE
    if season.teams.exists():
        return Stage.DONE
    survival = survival_of(season)
    if survival and not survival.is_published:
        return Stage.SURVIVAL
    if standing_roll(season) or season.places.exists():
        return Stage.PLACED
    return Stage.NO_PLACING


def first_announced_week(season: Season) -> Show | None:
    """Once there is one, the draft's picks are final."""
    return season.shows.filter(week__gte=1).exclude(state=Show.State.DRAFT).first()


def has_begun(season: Season) -> bool:
    """Whether draft weekend has left any mark: a Survival, a placing or teams."""
    return stage_of(season) != Stage.NO_PLACING or survival_of(season) is not None
