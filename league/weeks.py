"""The season's calendar."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from legion.core.clock import weeks_after
from legion.core.models import League
from legion.core.refusals import Refusal
from matches.models import Show
from roster.models import Season

WEEKLY_KINDS = (Show.Kind.CHALLENGE, Show.Kind.SYNERGY, Show.Kind.ROULETTE, Show.Kind.ZENITH)


def lay_out_weeks(season: Season) -> None:
    """A step of an action: give the season a show for each of its weeks, on its schedule."""
    kinds = dict(enumerate(season.weeks, start=1))
    shows = {show.week: show for show in season.shows.filter(week__gte=1)}
    for week, show in shows.items():
        if kinds.get(week or 0) != show.kind and show.matches.exists():
            raise Refusal(f"{show} has a card, so it must stay as it is.", field="weeks")
    season.shows.filter(week__gt=len(kinds)).delete()
    for week, kind in kinds.items():
        show = shows.get(week) or Show(season=season, week=week)
        show.kind = kind
        if show.state == Show.State.DRAFT and not show.timed_by_hand:
            _schedule(show, season, week)
        show.save()


def _schedule(show: Show, season: Season, week: int) -> None:
    show.rolls_on_lock = season.rolls_on_lock
    show.sheet_deadline = show.writing_deadline = show.publish_at = None
    if season.first_deadline is None:
        return
    zone = ZoneInfo(League.current().time_zone)
    deadline = weeks_after(season.first_deadline, (week - 1) * season.weeks_between_shows, zone)
    show.sheet_deadline = deadline
    show.writing_deadline = deadline.astimezone(zone) + timedelta(days=season.days_to_write)
    show.publish_at = show.writing_deadline if season.publishes_on_time else None
