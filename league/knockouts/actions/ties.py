"""Putting ties on cards. They are for no points, so that a cup run can't tilt the Dunn Cup."""

from itertools import takewhile

from league.booking.models import Absence
from league.knockouts.actions.running import clear_from_cards, hail_winner, in_hand
from league.knockouts.bracket import Tie, final_number
from league.knockouts.models import Knockout, TieMatch
from league.knockouts.tournaments import (
    Meeting,
    Tournament,
    running_in,
    tournament_of,
    tournaments_of,
)
from legion.core.actions import action
from legion.core.notices import notify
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


def follow_results(show: Show) -> None:
    """A step, once the show's results are out or corrected, or its card is open again."""
    live = Knockout.objects.filter(season=show.season, season__finished_at=None, called_off_for="")
    for cup in tournaments_of(live):
        _rebook(cup)
        hail_winner(cup)


def _stale_bookings(cup: Tournament) -> list[Meeting]:
    """None while a voided result awaits its successor, which may well bring the same winner."""
    stale = [meeting for meeting in cup.overtaken if meeting.show.card_is_open]
    counted = (meeting for tie in cup.bracket.ties for meeting in cup.meetings_in(tie))
    return [] if any(one.show.is_published and not one.outcome for one in counted) else stale


def _rebook(cup: Tournament) -> None:
    """The right pair takes the wrong pair's place on the card, if they can both be there."""
    knockout = cup.knockout
    for meeting in _stale_bookings(cup):
        old, show = meeting.match, meeting.show
        change = f"{old} has been taken off."
        remove_match(actor=None, match=old)
        cup = tournament_of(knockout)
        tie = cup.tie(meeting.tie)
        if tie in cup.unbooked and not (cup.inactive_in(tie) or tie.pair & absent_from(show)):
            new = put_on_card(None, cup, tie, show)
            Match.objects.filter(pk=new.pk).update(
                position=old.position, stipulation=old.stipulation, finish=old.finish
            )
            change += f" {new} takes its place."
        notify(
            Handler.objects.staff(),
            f"A correction in {knockout.the_name} has changed the card for {show}",
            body=change,
            link=show.get_absolute_url(),
        )
