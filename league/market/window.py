"""When wrestlers can change teams."""

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from league.awards.finish import is_over
from league.draft.stages import Stage, stage_of
from matches.shows.models import Show
from roster.seasons.models import Season


def market_url(season: Season) -> str:
    return reverse("market", args=[season.pk])


def next_unlocked_show(season: Season) -> Show | None:
    """The week that a move made now would count from."""
    weeks = list(season.shows.filter(week__gte=1))
    locked = max((show.week or 0 for show in weeks if not show.card_is_open), default=0)
    return next((show for show in weeks if (show.week or 0) > locked), None)


def why_teams_are_fixed(season: Season) -> str:
    """Blank while they can change. Nobody joins after the last lock, just to collect the Cup."""
    if season.finished_at or is_over(season):
        return f"{season} is over."
    if stage_of(season) is not Stage.DONE:
        return "The market opens when the draft is over."
    if next_unlocked_show(season) is None:
        return f"The last week of {season} has locked."
    return ""


def last_trade_week(season: Season) -> int:
    return min(season.last_trade_week, len(season.weeks))


def why_trading_is_closed(season: Season, *, for_a_page: bool) -> str:
    """Blank while it is open. A page may be read between a sheet deadline and its lock."""
    week = last_trade_week(season)
    has_locked = Q(state__in=[Show.State.LOCKED, Show.State.PUBLISHED])
    if for_a_page:
        has_locked |= Q(state=Show.State.ANNOUNCED, sheet_deadline__lte=timezone.now())
    if season.shows.filter(has_locked, week__gte=max(week, 1)).exists():
        return f"The trade deadline passed when week {week} locked."
    return why_teams_are_fixed(season)
