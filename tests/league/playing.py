"""Weeks whose winners the test chooses."""

from league.awards import feature as awards
from league.entries import feature as entries
from league.seasons import feature as seasons
from legion.core.models import LogEntry
from matches.results.corrections import enter_written_result
from matches.shows.actions import publish_show
from roster.seasons.models import Season


def play(fed, week, *line_ups):
    """Publish a week of written matches, each won by its first side."""
    show = fed.show(week, *(fed.booking(one, is_written=True) for one in line_ups), until="locked")
    for match in show.matches.all():
        enter_written_result(actor=fed.booker, match=match, winning_sides=[0])
    publish_show(actor=fed.booker, show=show)
    return show


def overturn(fed, match):
    enter_written_result(actor=fed.booker, match=match, winning_sides=[1], note="Misread")


def book_zenith(fed, week, line_up="A1 v A2 v B1 v B2"):
    return fed.show(week, fed.booking(line_up, "zenith"), until="announced").matches.get()


def waiting(viewer):
    parts, season = (entries, seasons, awards), Season.current()
    return " ".join(one.text for part in parts for one in part.to_dos(viewer, season))


def last_log():
    return LogEntry.objects.order_by("pk").last()
