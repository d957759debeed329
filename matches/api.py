"""The `matches/` replies."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from matches.models import Match, Outcome
from matches.pages.cards import Card, cards_for


class EntrantSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(allow_null=True, help_text="Null for a pasted sheet.")
    name = serializers.CharField()
    team = serializers.IntegerField(allow_null=True)


class ResultSerializer(serializers.Serializer[Any]):
    winners = serializers.ListField(child=serializers.IntegerField())
    winning_side = serializers.IntegerField(allow_null=True)
    by = serializers.CharField()
    points = serializers.DictField(child=serializers.IntegerField())


class MatchSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    season = serializers.IntegerField(allow_null=True)
    show = serializers.IntegerField(allow_null=True)
    type = serializers.CharField()
    elimination = serializers.BooleanField()
    sides = serializers.ListField(child=EntrantSerializer(many=True))
    result = ResultSerializer(allow_null=True)


class TranscriptSerializer(serializers.Serializer[Any]):
    bout = serializers.JSONField()
    result = serializers.JSONField()
    text = serializers.CharField()
    proof = serializers.JSONField(allow_null=True)


def _reply(card: Card) -> dict[str, Any]:
    outcome = card.outcome
    return {
        "id": card.match.pk,
        "season": None,
        "show": None,
        "type": card.match.type,
        "elimination": card.match.elimination,
        "sides": [
            [{"id": None, "name": entrant.name, "team": None} for entrant in corner.entrants]
            for corner in card.corners
        ],
        "result": outcome
        and {"winners": [], "winning_side": outcome.winning_side, "by": outcome.by, "points": {}},
    }


class MatchList(generics.GenericAPIView[Match]):
    @extend_schema(operation_id="matches_list", responses=MatchSerializer(many=True))
    def get(self, request: Request) -> Response:
        matches = Match.objects.visible_to(request.user).order_by("pk")
        ids = self.paginate_queryset(matches.values_list("pk", flat=True)) or []
        cards = cards_for(matches.filter(pk__in=ids), request.user)
        return self.get_paginated_response([_reply(card) for card in cards])


class MatchDetail(APIView):
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, pk: int) -> Response:
        for card in cards_for(Match.objects.visible_to(request.user).filter(pk=pk), request.user):
            return Response(_reply(card))
        raise NotFound


class MatchTranscript(APIView):
    @extend_schema(responses=TranscriptSerializer)
    def get(self, request: Request, pk: int) -> Response:
        outcome = get_object_or_404(Outcome.objects.visible_to(request.user).live(), match=pk)
        text = outcome.transcript.text()
        return Response(
            {"bout": outcome.bout, "result": outcome.result, "text": text, "proof": None}
        )
