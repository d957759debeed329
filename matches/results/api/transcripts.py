"""A roll, with all that is needed to check it."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.views import ApiView, operation
from legion.core.numbers import MAX_ID
from matches.results.models import Outcome
from matches.shows.api.fields import sentences


@extend_schema_field({"type": "object", "additionalProperties": True})
class EngineJson(serializers.JSONField):
    """In the form that the `legion` command reads and prints."""


class ProofSerializer(serializers.Serializer[Any]):
    commitment = serializers.CharField()
    lock_code = serializers.CharField()
    secret = serializers.CharField(allow_null=True, help_text="Null until publication.")
    words = sentences(allow_null=True, help_text="The lucky words. Null until publication.")


class TranscriptSerializer(serializers.Serializer[Any]):
    bout = EngineJson(
        help_text="Until publication, sheets have a null `strategy` and no `cards` or `orders`."
    )
    result = EngineJson(help_text="As `legion roll --format json` prints it.")
    text = serializers.CharField()
    proof = ProofSerializer(allow_null=True)
    voided = serializers.BooleanField()
    after_void = serializers.BooleanField(help_text="It has a fresh secret, after a voided roll.")
    show = serializers.IntegerField(allow_null=True, help_text="With a show there is a proof.")


class RollFilter(serializers.Serializer[Any]):
    roll = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_ID, help_text="Its number, for a voided roll."
    )


class AsciiRenderer(JSONRenderer):
    """A shell or an editor that garbled an accent on saving would make a sound match fail."""

    ensure_ascii = True


class MatchTranscript(ApiView):
    renderer_classes = [AsciiRenderer]

    @operation("matches_transcript", "Read a roll", gives=TranscriptSerializer, query=RollFilter)
    def get(self, request: Request, pk: int) -> Response:
        """A 404 for a written match or a ruling, and until the caller may see the result."""
        wanted = RollFilter(data=request.query_params)
        wanted.is_valid(raise_exception=True)
        rolls = Outcome.objects.visible_to(request.user).rolls(wanted.validated_data.get("roll"))
        outcome = get_object_or_404(rolls, match=pk)
        return Response(
            {
                "bout": outcome.bout_on_view(),
                "result": outcome.result,
                "text": outcome.transcript.text(),
                "proof": outcome.proof(),
                "voided": outcome.voided_at is not None,
                "after_void": outcome.follows_a_void(),
                "show": outcome.match.show_id,
            },
            headers={"Content-Disposition": f'inline; filename="{outcome.file_name}"'},
        )
