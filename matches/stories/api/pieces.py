"""Stories, promos, scenes and news, as readers get them."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.lists import ChoiceFilter, FilterSet, IdFilter
from legion.core.api.views import ApiList, ApiView, listing, operation
from matches.shows.api.fields import Instant, NamedSerializer
from matches.stories.models import Piece
from matches.stories.prose import to_html
from matches.stories.timeline import billed, pieces_out


class BylineSerializer(serializers.Serializer[Piece]):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(Piece.Kind.values)
    show = serializers.IntegerField(source="show_id", allow_null=True)
    match = serializers.IntegerField(source="match_id", allow_null=True, help_text="For a story.")
    promo_for = serializers.IntegerField(
        source="promo.match_id", allow_null=True, help_text="The match that a promo builds up."
    )
    authors = NamedSerializer(many=True, help_text="Handlers.")
    characters = NamedSerializer(many=True)


class PieceSerializer(BylineSerializer):
    title = serializers.CharField(help_text="A story may have none.")
    posted_by_staff = serializers.BooleanField(help_text="Staff posted it in its authors' name.")
    published_at = Instant(source="out_at")


class PieceDetailSerializer(PieceSerializer):
    text = serializers.CharField(source="body", help_text="Markdown or BBCode, as it was written.")
    html = serializers.SerializerMethodField()

    @extend_schema_field(serializers.CharField())
    def get_html(self, piece: Piece) -> str:
        return to_html(piece.body)


class PieceFilter(FilterSet):
    season = IdFilter("show__season")
    show = IdFilter()
    match = IdFilter()
    kind = ChoiceFilter(choices=Piece.Kind.choices)
    wrestler = IdFilter("characters")
    author = IdFilter("authors")


@listing("pieces_list", "List published pieces")
class PieceList(ApiList):
    """Latest first, without their text."""

    queryset = Piece.objects.none()
    serializer_class = PieceSerializer
    filterset_class = PieceFilter

    def get_queryset(self) -> QuerySet[Any]:
        return billed(pieces_out())


class PieceDetail(ApiView):
    @operation("pieces_read", "Read a published piece", gives=PieceDetailSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Until it is out, its writers have it under the same id in `drafts/`."""
        return Response(PieceDetailSerializer(get_object_or_404(pieces_out(), pk=pk)).data)
