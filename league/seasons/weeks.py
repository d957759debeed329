"""The season's calendar."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone

from legion.core.actions import action
from legion.core.clock import in_words, weeks_after, zone_named
from legion.core.log import record
from legion.core.models import League
from legion.core.refusals import Refusal
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import require_commissioner_during

LEAST_NOTICE = timedelta(days=1)
"""A deadline that is moved on leaves handlers at least this long."""


def lay_out_weeks(season: Season) -> None:
    """A step of an action: give the season a show for each of its weeks, on its schedule."""
    kinds = dict(enumerate(season.weeks, start=1))
    shows = {show.week: show for show in season.shows.filter(week__gte=1)}
    for week, show in shows.items():
        if kinds.get(week or 0) != show.kind and (show.is_published or show.matches.exists()):
            why = "is published" if show.is_published else "has a card"
            raise Refusal(f"{show} {why}, so it must stay as it is.", field="weeks")
    season.shows.filter(week__gt=len(kinds)).delete()
    if not shows:
        # A new season's calendar starts afresh, whatever became of the one that it was copied from.
        season.first_week, season.schedule_zone = 1, ""
    zone = schedule_zone(season)
    season.schedule_zone = zone.key if season.first_deadline else ""
    season.save(update_fields=["first_week", "schedule_zone"])
    for week, kind in kinds.items():
        show = shows.get(week) or Show(season=season, week=week)
        show.kind = kind
        if show.state == Show.State.DRAFT and not show.timed_by_hand:
            times = [time.astimezone(UTC) for time in _wall_clock_times(season, week, zone)]
            show.sheet_deadline, show.writing_deadline = times or (None, None)
            show.publish_at = show.writing_deadline if season.publishes_on_time else None
            show.rolls_on_lock = season.rolls_on_lock
        show.save()


def schedule_zone(season: Season) -> ZoneInfo:
    """The zone whose clocks the season's deadlines keep to."""
    return zone_named(season.schedule_zone) or League.current().zone


def _wall_clock_times(season: Season, week: int, zone: ZoneInfo) -> list[datetime]:
    """A week's sheet and writing deadlines, if it has them, as the zone's clocks should read."""
    if season.first_deadline is None or week < season.first_week:
        return []
    weeks_on = timedelta(weeks=(week - season.first_week) * season.weeks_between_shows)
    first = season.first_deadline.astimezone(zone)
    sheets = first + weeks_on if weeks_on else first
    return [sheets, sheets + timedelta(days=season.days_to_write)]


def _clock_change_at(time: datetime) -> str:
    first, second = (time.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
    if first == second:
        return ""
    return "happens twice" if first < second else "doesn't exist"


def clock_warnings(season: Season) -> Iterator[str]:
    """For each deadline to come that falls in an hour which the clocks skip or repeat."""
    zone = schedule_zone(season)
    for show in _drafts(season).filter(timed_by_hand=False):
        times = _wall_clock_times(season, show.week or 0, zone)
        for what, time in zip(("sheet", "writing"), times, strict=False):
            if trouble := _clock_change_at(time):
                yield (
                    f"The clocks change at week {show.week}'s {what} deadline: {time:%H:%M} on "
                    f"{time.day} {time:%B %Y} {trouble} in {zone.key.replace('_', ' ')}. "
                    f"It is set for {in_words(time.astimezone(UTC), zone)}."
                )


def _drafts(season: Season) -> QuerySet[Show]:
    return season.shows.filter(week__gte=1, state=Show.State.DRAFT)


def overdue_week(season: Season) -> Show | None:
    """The first week whose sheet deadline has passed without its card being announced."""
    return _drafts(season).filter(sheet_deadline__lte=timezone.now()).first()


@action
def move_schedule_on(*, actor: Handler, season: Season) -> None:
    """Put the overdue week, and the drafts after it, back by as few whole weeks as will do."""
    require_commissioner_during(actor, season)
    overdue = overdue_week(season)
    if overdue is None or overdue.week is None or overdue.sheet_deadline is None:
        return
    zone = schedule_zone(season)
    first_week = max(overdue.week, season.first_week)
    anchor = _wall_clock_times(season, first_week, zone)[:1]
    earlier = season.shows.filter(week__lt=overdue.week).values_list("sheet_deadline", flat=True)
    not_before = max([timezone.now(), *filter(None, earlier)]) + LEAST_NOTICE
    delay = 1
    # Later weeks copy the first one's time, so it mustn't be one that the clocks disturb.
    while weeks_after(overdue.sheet_deadline, delay, zone) < not_before or any(
        _clock_change_at(time + timedelta(weeks=delay)) for time in anchor
    ):
        delay += 1

    for show in _drafts(season).filter(week__gte=overdue.week, timed_by_hand=True):
        for field in ("sheet_deadline", "writing_deadline", "publish_at"):
            if instant := getattr(show, field):
                setattr(show, field, weeks_after(instant, delay, zone))
        show.save()
    if anchor:
        season.first_deadline = (anchor[0] + timedelta(weeks=delay)).astimezone(UTC)
        season.first_week = first_week
        season.save()
    lay_out_weeks(season)
    weeks = "a week" if delay == 1 else f"{delay} weeks"
    summary = f"moved the schedule of {season} on by {weeks}, from week {overdue.week}"
    record(actor, summary, link=season.get_absolute_url())
