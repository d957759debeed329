"""The weeks that the demo bills as big events, each with a title match to suit."""

from dataclasses import replace

from django.utils import timezone

from league.booking.whole_card import Change, save_card
from matches.shows.card import MAX_MATCHES, booking_of
from matches.shows.models import Show
from matches.shows.schedule import Bill
from roster.accounts.models import Handler

EVENTS = {
    (2, 1): (
        Bill("Lock-In", "The Corn Exchange", "A new season, and fifteen feet of borrowed fence."),
        "Steel cage",
        "escaping the cage",
    ),
    (2, 3): (
        Bill(
            "Wheel of Misfortune",
            "The Pier Pavilion",
            "The dice have drawn the card, and nobody is pleased about it.",
        ),
        "",
        "",
    ),
    (2, 4): (
        Bill(
            "The Long Way Down",
            "The Winter Gardens",
            "The championship hangs twenty feet above the ring, and the only ladder in town "
            "is due back with the window cleaner by ten.",
        ),
        "Ladder match",
        "climbing the ladder and unhooking the belt",
    ),
}
"""By season and week."""


def bill_big_event(booker: Handler, show: Show) -> None:
    if not (event := EVENTS.get((show.season.number, show.week or 0))):
        return
    bill, stipulation, finish = event
    match = show.matches.filter(stakes__isnull=False).last() or show.matches.latest("position")
    booking = replace(booking_of(match), stipulation=stipulation)
    main_event = Change("", match, booking, finish=finish, position=MAX_MATCHES)
    bill = replace(bill, date=timezone.localdate(show.writing_deadline))
    save_card(actor=booker, show=show, bill=bill, changes=[main_event])
