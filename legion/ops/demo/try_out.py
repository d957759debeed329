"""The demo's night of house rules. Its seasons leave them all off."""

from league.house_rules.actions import add_try_out
from legion.engine.house.rules import Billing
from matches.shows.card import Booking, set_card
from matches.shows.models import Show
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler

RULES = (HouseRule.CARDS, HouseRule.REFEREES, HouseRule.CONDITIONS, HouseRule.ARENA)


def book_try_out(commissioner: Handler, season: Season) -> Show:
    """Heels, managers and high billing, so that plenty of cards are dealt and some are dirty."""
    show = add_try_out(actor=commissioner, season=season, title="House Rules Night", rules=RULES)
    three_way = _sides("Admiral Barnacle v The Lollipop Lady v Big Marrow")
    tag = _sides("Hex Appeal & Professor Paradox v Kid Voltage & Sister Cyclone")
    grudge = _sides("Baron von Mildew v Captain Custard")
    bookings = [
        Booking("three-way", three_way),
        Booking("tag", tag, billing=Billing.SPECIAL_EVENT),
        Booking("singles", grudge, is_feud=True),
    ]
    set_card(actor=commissioner, show=show, bookings=bookings)
    return show


def _sides(line_up: str) -> list[list[Wrestler]]:
    return [
        [Wrestler.objects.get(name=name) for name in side.split(" & ")]
        for side in line_up.split(" v ")
    ]
