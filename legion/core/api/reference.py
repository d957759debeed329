"""The move catalogue and the public log."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.lists import (
    LONGEST_SEARCH,
    FilterSet,
    FlagFilter,
    IdFilter,
    TextFilter,
    check_parameters,
)
from legion.core.api.views import ApiList, listing
from legion.core.models import LogEntry
from legion.engine.moves import MOVE_LEVELS, Move, catalogue
from legion.engine.sheets import move_key


class MoveSerializer(serializers.Serializer[Move]):
    name = serializers.CharField()
    level = serializers.IntegerField()


class MoveSearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(
        required=False, allow_blank=True, max_length=LONGEST_SEARCH, help_text="Part of a name."
    )
    level = serializers.IntegerField(required=False, min_value=1, max_value=max(MOVE_LEVELS))


class MoveList(ApiList):
    serializer_class = MoveSerializer

    @extend_schema(
        operation_id="moves_list", summary="List the catalogue", parameters=[MoveSearchSerializer]
    )
    def get(self, request: Request, **address: Any) -> Response:
        """By level. A wrestler may have moves of their own too."""
        check_parameters(request, MoveSearchSerializer().fields)
        asked = MoveSearchSerializer().run_validation(request.query_params)
        found: Any = [
            move
            for move in catalogue()
            if move_key(asked.get("q", "")) in move_key(move.name)
            and asked.get("level") in (None, move.level)
        ]
        page = self.paginate_queryset(found)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class PersonSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    username = serializers.CharField()


class LogEntrySerializer(serializers.Serializer[LogEntry]):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    actor = PersonSerializer(allow_null=True, help_text="Null where the site did it.")
    summary = serializers.CharField()
    reason = serializers.CharField()
    link = serializers.CharField(help_text="The page that it concerns, or blank.")
    own_interest = serializers.BooleanField()


class LogFilter(FilterSet):
    actor = IdFilter(help_text="A handler's id.")
    about = TextFilter("link", help_text="A page, such as `/wrestlers/3/`.")
    own_interest = FlagFilter()


@listing("log_list", "Read the public log")
class Log(ApiList):
    """Newest first. Until a show is published, only staff see what concerns it."""

    queryset: QuerySet[LogEntry] = LogEntry.objects.select_related("actor")
    serializer_class = LogEntrySerializer
    filterset_class = LogFilter
