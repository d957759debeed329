"""The record book and the hall of fame."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.records.book import KINDS
from league.records.hall_of_fame import Honour, Honours, hall_of_fame
from league.records.reading import Mark, Record, has_record_book, record_book
from legion.core.api.views import ApiView, operation
from matches.shows.api.fields import NamedSerializer, Sparse
from roster.seasons.models import Season


class RecordMarkSerializer(serializers.Serializer[Mark]):
    place = serializers.IntegerField(help_text="Those who are level share one.")
    figure = serializers.IntegerField()
    wrestler = NamedSerializer()
    match = serializers.IntegerField(help_text="For a streak or a total, the last to add to it.")
    season = serializers.IntegerField(source="season.pk")


class BookRecordSerializer(serializers.Serializer[Record]):
    key = serializers.ChoiceField([kind.key for kind in KINDS])
    name = serializers.CharField(source="kind.name")
    unit = serializers.CharField(source="kind.unit")
    definition = serializers.CharField(source="kind.definition")
    marks = RecordMarkSerializer(many=True, help_text="Best first.")
    more_level = serializers.IntegerField(help_text="How many more are level with the last mark.")


class HallHonourSerializer(serializers.Serializer[Honour]):
    name = serializers.CharField()
    holders = NamedSerializer(many=True)


class HallSeasonSerializer(Sparse[Honours]):
    only_if_set = ("cups",)

    season = NamedSerializer()
    dunn_cup_team = NamedSerializer(allow_null=True)
    dunn_cup_winners = NamedSerializer(many=True)
    awards = HallHonourSerializer(many=True)
    cups = HallHonourSerializer(many=True, required=False, help_text="If any was won.")
    titles = HallHonourSerializer(many=True, help_text="At its close or, while it is open, today.")


def _book_reply(season: Season | None) -> Response:
    if not has_record_book(season):
        raise Http404
    records: Any = record_book(season)
    return Response(BookRecordSerializer(records, many=True).data)


class AllTimeRecords(ApiView):
    """A league that doesn't keep the record book has no such address."""

    @operation(
        "records_read", "Read the records of all time", gives=BookRecordSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        return _book_reply(None)


class SeasonRecords(ApiView):
    """A league that doesn't keep the record book has no such address."""

    @operation("seasons_records", "Read a season's records", gives=BookRecordSerializer(many=True))
    def get(self, request: Request, pk: int) -> Response:
        return _book_reply(get_object_or_404(Season, pk=pk))


class HallOfFame(ApiView):
    """Every season's honours, latest first, while the league keeps the record book."""

    @operation(
        "records_hall_of_fame", "Read the hall of fame", gives=HallSeasonSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        if not has_record_book(None):
            raise Http404
        hall: Any = hall_of_fame()
        return Response(HallSeasonSerializer(hall, many=True).data)
