"""The calendar of deadlines, which anyone can subscribe to."""

from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, vDuration

from matches.shows.models import Show
from matches.stories.exports.addresses import Site
from matches.stories.exports.unspoilt import printable
from roster.seasons.models import Season

SEASONS_KEPT = 2
REFRESH = timedelta(hours=1)
WORDS = {"sheets": "Sheets lock", "writing": "Writing due", "out": "Show out"}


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
        about = [f"{name}, {show.season}", show.when_and_where, show.blurb, link]
        for key, instant in show.moments.items():
            changes, changed_at = show.calendar_changes.get(key, (0, ""))
            unchanged_since = show.published_at or show.announced_at or site.founded_at
            event = Event()
            # Nothing of the time is in the id, so an extension moves the event.
            event.add("uid", str(site.lasting_id(f"{show.key} {key}")))
            event.add("dtstamp", datetime.fromisoformat(changed_at) if changes else unchanged_since)
            event.add("sequence", changes)
            event.add("dtstart", instant.astimezone(UTC))
            event.add("summary", printable(f"{WORDS[key]}: {show.with_week}"))
            event.add("description", printable("\n".join(filter(None, about))))
            event.add("url", link)
            event.add("transp", "TRANSPARENT")
            calendar.add_component(event)
    return bytes(calendar.to_ical())
