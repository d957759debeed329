"""The calendar of deadlines, which anyone can subscribe to."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, vDuration

from matches.models import Show
from matches.stories.exports.addresses import Site
from matches.stories.exports.unspoilt import printable
from roster.models import Season

SEASONS_KEPT = 2
REFRESH = timedelta(hours=1)


def deadline_calendar(site: Site) -> bytes:
    name = printable(site.league.name)
    calendar = Calendar()
    calendar.add("prodid", "-//Legion//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    seasons = Season.objects.order_by("-number").values("pk")[:SEASONS_KEPT]
    for show in Show.objects.filter(season__in=seasons).select_related("season"):
        link = site.link_to(show.get_absolute_url())
        for key, words, instant in _moments(show):
            event = Event()
            # Nothing of the time is in the id, so an extension moves the event.
            event.add("uid", str(site.lasting_id(f"{show.key} {key}")))
            event.add("dtstamp", show.published_at or show.announced_at or site.founded_at)
            event.add("dtstart", instant.astimezone(UTC))
            event.add("summary", printable(f"{words}: {show}"))
            event.add("description", printable(f"{name}, {show.season}\n{link}"))
            event.add("url", link)
            event.add("transp", "TRANSPARENT")
            calendar.add_component(event)
    return bytes(calendar.to_ical())


def _moments(show: Show) -> Iterator[tuple[str, str, datetime]]:
    """A show that locks or comes out ahead of time has its event moved to when it did."""
    if show.sheet_deadline:
        locked_at = None if show.card_is_open else show.locked_at
        yield "sheets", "Sheets lock", min(show.sheet_deadline, locked_at or show.sheet_deadline)
    if due := show.writing_deadline:
        yield "writing", "Writing due", min(due, show.published_at or due)
    if show.publish_at:
        yield "out", "Show out", show.published_at or show.publish_at
