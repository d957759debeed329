"""Matches as they are billed, each with its result if the caller may see it."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Text, Version
from legion.core.api.lists import ChoiceFilter, FilterSet, FlagFilter, IdFilter, WholeFilter
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from matches.exhibitions.actions import remove_exhibition
from matches.results.models import Outcome, Score
from matches.shows.api.fields import MOST_PLACES, Sparse, ids
from matches.shows.billing import Card, cards_for
from matches.shows.card import remove_match
from matches.shows.finding import league_match
from matches.shows.finishes import word_finish
from matches.shows.house_rules import Terms
from matches.shows.models import BILLINGS, MAX_FINISH_LENGTH, TYPES, Entrant, Match
from matches.stories.recaps import recaps_on_show
from roster.accounts.models import Viewer
from roster.seasons.house_rules import IN_THE_RING


class EntrantSerializer(serializers.Serializer[Entrant]):
    id = serializers.IntegerField(
        source="wrestler_id", allow_null=True, help_text="Null for a pasted sheet."
    )
    name = serializers.CharField()
    team = serializers.IntegerField(source="team_id", allow_null=True)


class ResultSerializer(serializers.Serializer[Any]):
    winners = ids(help_text="Wrestlers.")
    winning_sides = ids(help_text="Counted from 0.")
    by = serializers.ChoiceField(Outcome.By.values)
    finish = serializers.CharField(help_text="The booker's words for `by`, or blank.")
    points = serializers.DictField(
        child=serializers.IntegerField(), help_text="By wrestler, for those who scored."
    )
    summary = serializers.CharField(help_text="The result in words.")
    note = serializers.CharField(help_text="What staff said with a ruling or a written result.")
    number = serializers.IntegerField(help_text="Send it as `seen` to correct this result.")
    published = serializers.BooleanField(help_text="False while it is under the embargo.")


class TermsSerializer(serializers.Serializer[Terms]):
    rules = serializers.ListField(child=serializers.ChoiceField([r.value for r in IN_THE_RING]))
    billing = serializers.ChoiceField(
        list(BILLINGS), allow_null=True, help_text="Null without strategy cards."
    )
    feud = serializers.BooleanField(source="is_feud")
    time_limit = serializers.IntegerField(allow_null=True, help_text="In turns.")


class MatchSerializer(Sparse[Card]):
    only_if_set = ("house_rules", "cup_tie", "recap")

    id = serializers.IntegerField(source="match.pk")
    name = serializers.CharField(source="title")
    season = serializers.IntegerField(source="match.show.season_id", allow_null=True)
    show = serializers.IntegerField(source="match.show_id", allow_null=True)
    week = serializers.IntegerField(source="match.show.week", allow_null=True)
    position = serializers.IntegerField(source="match.position", help_text="Lowest goes on first.")
    type = serializers.ChoiceField(list(TYPES), source="match.type")
    elimination = serializers.BooleanField(source="match.elimination")
    stipulation = serializers.CharField(source="match.stipulation")
    written = serializers.BooleanField(source="match.is_written", help_text="It has no dice.")
    exhibition = serializers.BooleanField(
        source="match.is_exhibition", help_text="It scores no points."
    )
    sides = serializers.ListField(source="match.sides", child=EntrantSerializer(many=True))
    stables = serializers.SerializerMethodField(
        help_text="For each side, the tag team or stable that it is billed as. Fixed at the lock."
    )
    on_loan = serializers.SerializerMethodField(help_text="Free agents who stand in for a team.")
    titles = serializers.SerializerMethodField(help_text="Those at stake.")
    graphic = serializers.SerializerMethodField(
        help_text="Its address on this site. Null for a match that is on no show."
    )
    house_rules = TermsSerializer(
        source="terms", required=False, help_text="Only under a house rule. Fixed at the lock."
    )
    cup_tie = serializers.CharField(
        source="match.cup_tie", required=False, help_text="Only for a tie of a knock-out cup."
    )
    result = serializers.SerializerMethodField(help_text="Null until the caller may see it.")
    recap = serializers.CharField(
        required=False,
        allow_null=True,
        help_text="Only when one match is read. Plain text, made from the dice. Null without a "
        "roll that the caller may see, or if the league has turned recaps off.",
    )
    version = Version(
        "type",
        "elimination",
        "stipulation",
        "written",
        "exhibition",
        "sides",
        "on_loan",
        "titles",
        "house_rules",
    )

    # Spelt out, since the generator drops `allow_null` from a list's items.
    @extend_schema_field(
        {
            "type": "array",
            "items": {"allOf": [{"$ref": "#/components/schemas/Named"}], "nullable": True},
        }
    )
    def get_stables(self, card: Card) -> list[dict[str, Any] | None]:
        firsts = (corner.entrants[0] for corner in card.corners)
        return [{"id": e.stable_id, "name": e.billed_as} if e.billed_as else None for e in firsts]

    def get_on_loan(self, card: Card) -> list[int]:
        return [e.wrestler_id for e in card.match.entrants.all() if e.wrestler_id and e.on_loan]

    def get_graphic(self, card: Card) -> str | None:
        return reverse("match-graphic", args=[card.match.pk]) if card.match.show_id else None

    def get_titles(self, card: Card) -> list[int]:
        return [one.belt.pk for one in card.belts if one.counts]

    @extend_schema_field(ResultSerializer(allow_null=True))
    def get_result(self, card: Card) -> dict[str, Any] | None:
        if (outcome := card.outcome) is None:
            return None
        wrestlers = {e.pk: e.wrestler_id for e in card.match.entrants.all()}
        winners = (e.wrestler_id for corner in card.corners if corner.won for e in corner.entrants)
        scores = outcome.scores.all()
        return {
            "winners": [pk for pk in winners if pk is not None],
            "winning_sides": outcome.winning_sides,
            "by": outcome.by,
            "finish": card.match.worded_finish(outcome.by),
            "points": {str(wrestlers[s.entrant_id]): s.points for s in scores if s.points},
            "summary": card.verdict,
            "note": outcome.reason,
            "number": outcome.number,
            "published": not card.is_embargoed,
        }


def _card(viewer: Viewer, pk: int) -> Card:
    for card in cards_for(Match.objects.visible_to(viewer).filter(pk=pk), viewer):
        return card
    raise Http404


def match_reply(viewer: Viewer, pk: int, status: int = 200) -> Response:
    """Read afresh, so that it shows what a request has just changed."""
    return Response(MatchSerializer(_card(viewer, pk)).data, status)


class MatchStep(ApiView):
    """Something that staff do to a match, whose reply is the match."""

    writers = Who.STAFF

    def step(self, act: Callable[..., None], pk: int, body: type[Body]) -> Response:
        act(actor=self.actor, match=league_match(self.actor, pk), **self.read(body))
        return match_reply(self.actor, pk)


class MatchFilter(FilterSet):
    season = IdFilter("show__season")
    show = IdFilter()
    week = WholeFilter("show__week", least=0, most=MOST_PLACES)
    type = ChoiceFilter(choices=list(TYPES.items()))
    wrestler = IdFilter(method="with_entrant")
    team = IdFilter(method="with_entrant")
    title = IdFilter("stakes__belt", help_text="A title that was put up in it.")
    written = FlagFilter("is_written")
    exhibition = FlagFilter("is_exhibition")
    decided = FlagFilter(method="with_result", help_text="By the results that the caller may see.")
    winner = IdFilter(method="won_by", help_text="By the results that the caller may see.")

    def with_entrant(self, rows: QuerySet[Match], name: str, pk: int) -> QuerySet[Match]:
        return rows.filter(pk__in=Entrant.objects.filter(**{name: pk}).values("match"))

    def with_result(self, rows: QuerySet[Match], name: str, wanted: bool) -> QuerySet[Match]:
        decided = self._known_results().values("match")
        return rows.filter(pk__in=decided) if wanted else rows.exclude(pk__in=decided)

    def won_by(self, rows: QuerySet[Match], name: str, pk: int) -> QuerySet[Match]:
        wins = self._known_results().filter(
            scores__entrant__wrestler=pk, scores__verdict=Score.Verdict.WON
        )
        return rows.filter(pk__in=wins.values("match"))

    def _known_results(self) -> QuerySet[Outcome]:
        assert self.request
        return Outcome.objects.visible_to(self.request.user).live()


@listing("matches_list", "List matches")
class MatchList(ApiList):
    """Announced matches, oldest first. Staff get draft cards and visitors' exhibitions too."""

    queryset = Match.objects.order_by("pk")
    serializer_class = MatchSerializer
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        matches: QuerySet[Match] = super().get_queryset()
        return matches if self.request.user.is_staff else matches.exclude(show=None)

    def prepare(self, page: list[Match]) -> list[Card]:
        return cards_for(page, self.request.user)


class MatchDetail(ApiView):
    writers = Who.STAFF

    @operation("matches_read", "Read a match", gives=MatchSerializer)
    def get(self, request: Request, pk: int) -> Response:
        card = _card(request.user, pk)
        recap = "\n\n".join(recaps_on_show([card]).get(pk, ()))
        return Response({**MatchSerializer(card).data, "recap": recap or None})

    @operation("matches_remove", "Take a match off its card")
    def delete(self, request: Request, pk: int) -> Response:
        """Until the show locks. A visitor's exhibition can be removed at any time."""
        match = get_object_or_404(Match.objects.visible_to(self.actor), pk=pk)
        (remove_match if match.show else remove_exhibition)(actor=self.actor, match=match)
        return Response(status=204)


class FinishSerializer(Body):
    finish = Text(MAX_FINISH_LENGTH, allow_blank=True, help_text="What follows “wins by”.")
    version = Version("finish")


class Finish(ApiView):
    """Others get it with the result."""

    readers = writers = Who.STAFF

    @operation("matches_read_finish", "Read a worded finish", gives=FinishSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(FinishSerializer(league_match(self.actor, pk)).data)

    @operation(
        "matches_word_finish", "Word the finish", takes=FinishSerializer, gives=FinishSerializer
    )
    def put(self, request: Request, pk: int) -> Response:
        """It is told in place of a pinfall, a submission or a decision."""
        match, sent = league_match(self.actor, pk), self.read(FinishSerializer)
        with self.unchanged():
            word_finish(actor=self.actor, match=match, **sent)
        return self.get(request, pk)
