"""The `matches/` replies."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legion.core.converters import MAX_ID
from matches.checking import file_name_for, follows_a_void
from matches.models import Match, Outcome
from matches.pages.cards import Card, cards_for


class EntrantSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(allow_null=True, help_text="Null for a pasted sheet.")
    name = serializers.CharField()
    team = serializers.IntegerField(allow_null=True)


class ResultSerializer(serializers.Serializer[Any]):
    winners = serializers.ListField(child=serializers.IntegerField())
    winning_sides = serializers.ListField(child=serializers.IntegerField())
    by = serializers.CharField()
    points = serializers.DictField(child=serializers.IntegerField())


class MatchSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    season = serializers.IntegerField(allow_null=True)
    show = serializers.IntegerField(allow_null=True)
    type = serializers.CharField()
    elimination = serializers.BooleanField()
    exhibition = serializers.BooleanField()
    sides = serializers.ListField(child=EntrantSerializer(many=True))
    result = ResultSerializer(allow_null=True)


class TranscriptSerializer(serializers.Serializer[Any]):
    bout = serializers.JSONField(help_text="Each strategy list is null until publication.")
    result = serializers.JSONField()
    text = serializers.CharField()
    proof = serializers.JSONField(allow_null=True)
    voided = serializers.BooleanField()
    after_void = serializers.BooleanField(help_text="It has a fresh secret, after a voided roll.")
    show = serializers.IntegerField(allow_null=True, help_text="With a show there is a proof.")


class RollFilter(serializers.Serializer[Any]):
    roll = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_ID, help_text="Its number, for a voided roll."
    )


class MatchFilter(serializers.Serializer[Any]):
    season = serializers.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    show = serializers.IntegerField(required=False, min_value=1, max_value=MAX_ID)


def _reply(card: Card) -> dict[str, Any]:
    match = card.match
    return {
        "id": match.pk,
        "season": match.show.season_id if match.show else None,
        "show": match.show_id,
        "type": match.type,
        "elimination": match.elimination,
        "exhibition": match.is_exhibition,
        "sides": [
            [{"id": e.wrestler_id, "name": e.name, "team": e.team_id} for e in corner.entrants]
            for corner in card.corners
        ],
        "result": card.outcome and _result(card, card.outcome),
    }


def _result(card: Card, outcome: Outcome) -> dict[str, Any]:
    ids = {e.pk: e.wrestler_id for corner in card.corners for e in corner.entrants}
    winners = (e.wrestler_id for corner in card.corners if corner.won for e in corner.entrants)
    return {
        "winners": [pk for pk in winners if pk is not None],
        "winning_sides": outcome.winning_sides,
        "by": outcome.by,
        "points": {str(ids[s.entrant_id]): s.points for s in outcome.scores.all() if s.points},
    }


class MatchList(generics.GenericAPIView[Match]):
    @extend_schema(
        operation_id="matches_list", parameters=[MatchFilter], responses=MatchSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        wanted = MatchFilter(data=request.query_params)
        wanted.is_valid(raise_exception=True)
        matches = Match.objects.visible_to(request.user).order_by("pk")
        if season := wanted.validated_data.get("season"):
            matches = matches.filter(show__season=season)
        if show := wanted.validated_data.get("show"):
            matches = matches.filter(show=show)
        cards = cards_for(self.paginate_queryset(matches) or [], request.user)
        return self.get_paginated_response([_reply(card) for card in cards])


class MatchDetail(APIView):
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, pk: int) -> Response:
        for card in cards_for(Match.objects.visible_to(request.user).filter(pk=pk), request.user):
            return Response(_reply(card))
        raise NotFound


class AsciiRenderer(JSONRenderer):
    """A shell or an editor that garbled an accent on saving would make a sound match fail."""

    ensure_ascii = True


class MatchTranscript(APIView):
    renderer_classes = [AsciiRenderer]

    @extend_schema(parameters=[RollFilter], responses=TranscriptSerializer)
    def get(self, request: Request, pk: int) -> Response:
        wanted = RollFilter(data=request.query_params)
        wanted.is_valid(raise_exception=True)
        rolls = Outcome.objects.visible_to(request.user).rolls(wanted.validated_data.get("roll"))
        outcome = get_object_or_404(rolls, match=pk)
        response = Response(
            {
                "bout": outcome.bout_on_view(),
                "result": outcome.result,
                "text": outcome.transcript.text(),
                "proof": outcome.proof(),
                "voided": outcome.voided_at is not None,
                "after_void": follows_a_void(outcome),
                "show": outcome.match.show_id,
            },
            headers={"Content-Disposition": f'inline; filename="{file_name_for(outcome)}"'},
        )
        if outcome.published_at is None:
            add_never_cache_headers(response)
        return response
