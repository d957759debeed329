"""Written matches, so that a test chooses who wins."""

from matches.results.corrections import enter_written_result
from matches.shows import actions as shows
from matches.titles.actions import set_stakes


def book(fed, belt, week, line_up):
    match = fed.show(week, fed.booking(line_up, is_written=True), until="announced").matches.get()
    set_stakes(actor=fed.booker, match=match, belts=[belt] if belt else [])
    return match


def decide(fed, match, winner, *, publish=True):
    shows.lock_show(actor=fed.booker, show=match.show)
    enter_written_result(actor=fed.booker, match=match, winning_sides=[winner])
    if publish:
        shows.publish_show(actor=fed.booker, show=match.show)
    return match
