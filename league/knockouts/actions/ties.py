"""Putting ties on cards. They are for no points, so that a cup run can't tilt the Dunn Cup."""

from itertools import takewhile

from league.booking.models import Absence
from league.knockouts.actions.running import clear_from_cards, in_hand
from league.knockouts.bracket import Tie, final_number
from league.knockouts.models import Knockout, TieMatch
from league.knockouts.tournaments import Tournament, running_in
from legion.core.actions import action
from legion.core.refusals import Refusal
from legion.engine.match_types import MatchType
from matches.shows.card import (
    MAX_MATCHES,
    Booking,
    add_match,
    move_match,
    remove_match,
    require_open_card,
)
from matches.shows.models import Match, Show
from matches.stories.feuds import with_feuds
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule

MOST_TIES_TO_A_CARD = MAX_MATCHES // 2
"""When they are booked together, so that the week's own matches have room."""


def put_on_card(actor: Handler | None, cup: Tournament, tie: Tie, show: Show) -> Match:
    """A step."""
    sides = [[wrestler] for wrestler in cup.wrestlers_in(tie)]
    booking = Booking(MatchType.SINGLES.value, sides, is_exhibition=True)
    match = add_match(actor=actor, show=show, booking=with_feuds([booking])[0])
    is_replay = any(meeting.outcome for meeting in cup.meetings_in(tie))
    match.cup_tie = cup.title(tie) + (", replay" if is_replay else "")
    match.save(update_fields=["cup_tie"])
    TieMatch.objects.create(knockout=cup.knockout, tie=tie.number, match=match)
    return match


def _book(actor: Handler, cup: Tournament, tie: Tie, show: Show) -> None:
    """Ties open the show, so that none takes the main event's billing. Only a final closes it."""
    opening_ties = len(list(takewhile(bool, show.matches.values_list("cup_tie", flat=True))))
    match = put_on_card(actor, cup, tie, show)
    if tie.number != final_number(cup.knockout.size) or show.plan.is_zenith:
        move_match(actor=actor, match=match, position=opening_ties + 1)


@action
def book_tie(*, actor: Handler, knockout: Knockout, tie: int, show: Show) -> None:
    """A tie that is on another open card moves."""
    cup = in_hand(actor, knockout)
    the_tie = cup.tie(tie)
    if show.season_id != knockout.season_id:
        raise Refusal(f"{show} isn't a show of {knockout.season}.", field="show")
    require_open_card(actor, show)
    if not the_tie.is_ready:
        raise Refusal(f"{cup.title(the_tie)} isn't waiting to be played.")
    if booked := cup.booking_for(the_tie):
        if booked.show == show:
            return
        remove_match(actor=actor, match=booked.match)
    clear_from_cards(actor, (meeting for meeting in cup.overtaken if meeting.tie == tie))
    _book(actor, cup, the_tie, show)


@action
def unbook_tie(*, actor: Handler, knockout: Knockout, tie: int) -> None:
    cup = in_hand(actor, knockout)
    if booked := cup.booking_for(cup.tie(tie)):
        remove_match(actor=actor, match=booked.match)


@action
def book_due_ties(*, actor: Handler, show: Show) -> list[str]:
    """Put on the card every due tie that can be played, and say why any other can't.

    Matches that a correction has overtaken come off every open card.
    """
    require_open_card(actor, show)
    HouseRule.CUPS.require(show.season)
    absent, cups = absent_from(show), running_in(show.season)
    for cup in cups:
        clear_from_cards(actor, cup.overtaken)
    room = min(
        MOST_TIES_TO_A_CARD - show.matches.exclude(cup_tie="").count(),
        MAX_MATCHES - show.matches.count(),
    )
    due = [(cup, tie) for cup in cups for tie in cup.unbooked]
    notes = []
    for cup, tie in due:
        if gone := cup.inactive_in(tie):
            notes.append(f"{cup.title(tie)} needs a walkover: {gone[0]} is no longer active.")
        elif away := [one for one in cup.wrestlers_in(tie) if one.pk in absent]:
            notes.append(f"{cup.title(tie)} waits for another show: {away[0]} is absent.")
        elif room <= 0:
            notes.append(f"{cup.title(tie)} waits for another show: this card has no room.")
        else:
            _book(actor, cup, tie, show)
            room -= 1
    return notes


def absent_from(show: Show) -> set[int]:
    return set(Absence.objects.filter(show=show).values_list("wrestler", flat=True))


def close_with_finals(actor: Handler, show: Show) -> None:
    """A step, once the rest of the week is booked."""
    booked = TieMatch.objects.filter(match__show=show).select_related("knockout", "match")
    for one in booked if not show.plan.is_zenith else ():
        if one.tie == final_number(one.knockout.size):
            move_match(actor=actor, match=one.match, position=MAX_MATCHES)
