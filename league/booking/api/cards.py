"""Booking a week, and changing its card by hand."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.booking.actions import EditedByHand, book_week, fingerprint
from league.booking.clashes import review_card
from league.booking.models import ProposedCard
from league.booking.notes import why_left_over
from league.booking.terms import RULE_BEHIND, terms_on_offer, with_terms
from league.booking.week import Talent
from legion.core.api.fields import (
    Body,
    Flag,
    Id,
    IdempotencyKey,
    Row,
    Several,
    Text,
    Version,
    Whole,
)
from legion.core.api.views import ApiView, Who, operation
from legion.core.refusals import Refusal
from legion.engine.bout import MAX_WRESTLERS
from legion.engine.house.rules import MAX_TIME_LIMIT
from matches.shows.api.fields import NamedSerializer, form_token, sentences
from matches.shows.api.matches import MatchSerializer, match_reply
from matches.shows.billing import cards_for
from matches.shows.card import (
    MAX_MATCHES,
    MAX_ZENITH_ENTRANTS,
    Booking,
    add_match,
    change_match,
    show_of,
)
from matches.shows.finding import league_match, show_at
from matches.shows.models import BILLINGS, TYPES, Match, Show
from roster.accounts.models import Handler
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


class LeftOverSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    team = serializers.IntegerField(allow_null=True)
    why = serializers.CharField()


class ClashSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField(allow_null=True, help_text="Null for the card as a whole.")
    message = serializers.CharField()


class OfferSerializer(serializers.Serializer[Any]):
    team = NamedSerializer()
    points = serializers.IntegerField(help_text="What it would score if it won everything.")


class CardSerializer(serializers.Serializer[Any]):
    matches = MatchSerializer(many=True, help_text="In running order.")
    left_over = LeftOverSerializer(many=True, help_text="Active wrestlers with no match.")
    notes = sentences(help_text="What had to give when the week was booked.")
    clashes = ClashSerializer(many=True, help_text="To look over. None of them stops anything.")
    offers = OfferSerializer(many=True)
    fingerprint = serializers.CharField(help_text="Send it as `replacing` to book again.")
    edited_by_hand = serializers.BooleanField()


def _card_reply(booker: Handler, show: Show) -> Response:
    cards = cards_for(show.matches.visible_to(booker), booker)
    review = review_card(show, [card.match for card in cards])
    proposed, current = ProposedCard.objects.filter(show=show).first(), fingerprint(show)
    notes = proposed.notes if proposed else []

    def why(one: Talent) -> str:
        # The proposal's reason holds only if it gave one: a booker may have taken them off since.
        reason = f"{one.name} {why_left_over(one, len(cards), MAX_MATCHES)}."
        return reason if one.is_absent or reason in notes else f"{one.name} hasn't been booked."

    clashes = [*review.by_match.items(), (None, review.overall)]
    card = {
        "matches": cards,
        "left_over": [
            {"id": one.id, "name": one.name, "team": one.team, "why": why(one)}
            for one, _ in review.unbooked
        ],
        "notes": notes,
        "clashes": [{"match": pk, "message": one} for pk, found in clashes for one in found],
        "offers": [{"team": team, "points": points} for team, points in review.offers],
        "fingerprint": current,
        "edited_by_hand": bool(current) and not (proposed and proposed.fingerprint == current),
    }
    return Response(CardSerializer(card).data)


class BookWeekSerializer(Body):
    replacing = Text(64, required=False, help_text="The `fingerprint` of the card to replace.")
    discard_edits = Flag(required=False, help_text="Replace it even if it was edited by hand.")


class BookWeek(ApiView):
    writers = Who.STAFF

    @operation("shows_book", "Book this week", takes=BookWeekSerializer, gives=CardSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Proposes a card, and saves it as a draft. Without `replacing`, a card there stays."""
        show = show_at(pk)
        try:
            book_week(actor=self.actor, show=show, **self.read(BookWeekSerializer))
        except EditedByHand as edited:
            advice = "To replace it, send its fingerprint as replacing, and discard_edits: true."
            raise Refusal(f"{edited} {advice}", field="discard_edits") from None
        return _card_reply(self.actor, show)


class LoanSerializer(Body):
    wrestler = Row(Wrestler.objects.all(), help_text="A free agent in the match.")
    team = Row(Team.objects.all())


class BookingSerializer(Body):
    type = serializers.ChoiceField(list(TYPES))
    sides = Several(Several(Id(), MAX_WRESTLERS), MAX_ZENITH_ENTRANTS, help_text="Wrestlers.")
    elimination = Flag(required=False, help_text="Left out, it is true for a battle royal alone.")
    stipulation = Text(100, default="")
    written = Flag(default=False, help_text="No dice: a booker names the winner.")
    exhibition = Flag(default=False, help_text="It scores nothing.")
    loans = Several(LoanSerializer(), MAX_ZENITH_ENTRANTS, required=False)
    billing = serializers.ChoiceField(
        list(BILLINGS),
        required=False,
        allow_blank=True,
        help_text="With strategy cards. Blank follows its place on the card.",
    )
    feud = Flag(
        source="is_feud",
        required=False,
        help_text="With strategy cards. Left out for a new line-up, it follows the feuds.",
    )
    time_limit = Whole(
        0,
        MAX_TIME_LIMIT,
        required=False,
        allow_null=True,
        help_text="With time limits. In turns: 0 is none, and null follows the season.",
    )
    version = Version()

    def validate_sides(self, sides: list[list[int]]) -> list[list[Wrestler]]:
        wanted = [pk for side in sides for pk in side]
        if len(wanted) > MAX_ZENITH_ENTRANTS:
            raise serializers.ValidationError(f"No match has over {MAX_ZENITH_ENTRANTS} wrestlers.")
        found = Wrestler.objects.in_bulk(wanted)
        if missing := [f"There is no wrestler {pk}." for pk in wanted if pk not in found]:
            raise serializers.ValidationError(missing)
        return [[found[pk] for pk in side] for side in sides]

    def validate_loans(self, loans: list[dict[str, Any]]) -> dict[Wrestler, Team]:
        teams = {loan["wrestler"]: loan["team"] for loan in loans}
        if len(teams) < len(loans):
            raise serializers.ValidationError("A wrestler can have one loan in a match.")
        return teams


class NewBookingSerializer(BookingSerializer):
    version = None  # type: ignore[assignment]
    idempotency_key = IdempotencyKey()


def _booking(show: Show, match: Match | None, sent: dict[str, Any]) -> Booking:
    chosen = {term: sent.pop(term) for term in RULE_BEHIND if term in sent}
    for term in sorted(chosen.keys() - terms_on_offer(show)):
        why = f"{show} doesn't use the house rule “{RULE_BEHIND[term].label}”."
        raise Refusal(why, field=term.removeprefix("is_"))
    booking = Booking(is_written=sent.pop("written"), is_exhibition=sent.pop("exhibition"), **sent)
    return with_terms(booking, chosen, match)


class ShowCard(ApiView):
    readers = writers = Who.STAFF

    @operation("shows_card", "Look a card over", gives=CardSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return _card_reply(self.actor, show_at(pk))

    @operation(
        "shows_add_match",
        "Add a match",
        takes=NewBookingSerializer,
        gives=MatchSerializer,
        status=201,
        examples={"Example": {"type": "tag", "sides": [[1, 2], [3, 4]]}},
    )
    def post(self, request: Request, pk: int) -> Response:
        """At the end of the card, until the show locks."""
        show, sent = show_at(pk), self.read(NewBookingSerializer)
        token = form_token(self.actor, sent.pop("idempotency_key", ""), show.key)
        match = add_match(
            actor=self.actor, show=show, booking=_booking(show, None, sent), form_token=token
        )
        return match_reply(self.actor, match.pk, 201)


class MatchBooking(ApiView):
    writers = Who.STAFF

    @operation(
        "matches_change",
        "Change a match",
        takes=BookingSerializer,
        gives=MatchSerializer,
        examples={"Example": {"type": "singles", "sides": [[1], [3]], "stipulation": "Steel cage"}},
    )
    def put(self, request: Request, pk: int) -> Response:
        """Until the show locks. All of it is replaced, but for house rules' keys left out."""
        match = league_match(self.actor, pk)
        sent = self.read(BookingSerializer)
        with self.unchanged(match, reading=lambda: match_reply(self.actor, pk).data):
            booking = _booking(show_of(match), match, sent)
            change_match(actor=self.actor, match=match, booking=booking)
        return match_reply(self.actor, pk)
