"""Lucky words, substitutes and filed lists."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, ReasonSerializer, Row, Several, Text, Version
from legion.core.api.views import ApiView, Who, operation
from legion.engine.moves import Move
from matches.shows import line_ups
from matches.shows.api.matches import MatchSerializer, MatchStep
from matches.shows.finding import league_match
from roster.permissions import require_handler_of
from roster.wrestlers.api.characters import EXAMPLE_LIST, StrategyEntrySerializer
from roster.wrestlers.details import MAX_DRAFT_ENTRIES
from roster.wrestlers.models import Wrestler


class LuckyWordSerializer(Body):
    word = Text(line_ups.MAX_WORD_LENGTH, allow_blank=True, help_text="Blank for none.")
    version = Version("word")


class LuckyWord(ApiView):
    """For the wrestler's own handler. It is secret until the show is out."""

    readers = Who.HANDLERS

    @operation("matches_read_word", "Read a lucky word", gives=LuckyWordSerializer)
    def get(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        match, wrestler = league_match(self.actor, pk), get_object_or_404(Wrestler, pk=wrestler_pk)
        require_handler_of(self.actor, wrestler)
        place = get_object_or_404(match.entrants, wrestler=wrestler)
        return Response(LuckyWordSerializer(place).data)

    @operation(
        "matches_give_word",
        "Give a lucky word",
        takes=LuckyWordSerializer,
        gives=LuckyWordSerializer,
    )
    def put(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        match, wrestler = league_match(self.actor, pk), get_object_or_404(Wrestler, pk=wrestler_pk)
        sent = self.read(LuckyWordSerializer)
        with self.unchanged():
            line_ups.give_lucky_word(actor=self.actor, match=match, wrestler=wrestler, **sent)
        return self.get(request, pk, wrestler_pk)


class SubstitutionSerializer(ReasonSerializer):
    outgoing = Row(Wrestler.objects.all())
    incoming = Row(Wrestler.objects.all())


class Substitute(MatchStep):
    @operation(
        "matches_substitute",
        "Substitute a wrestler",
        takes=SubstitutionSerializer,
        gives=MatchSerializer,
        examples={"Example": {"outgoing": 1, "incoming": 9, "reason": "Called away"}},
    )
    def post(self, request: Request, pk: int) -> Response:
        """From the announcement to the roll."""
        return self.step(line_ups.substitute, pk, SubstitutionSerializer)


class FiledListSerializer(ReasonSerializer):
    wrestler = Row(Wrestler.objects.all())
    strategy = Several(StrategyEntrySerializer(), MAX_DRAFT_ENTRIES)

    def validate_strategy(self, entries: list[dict[str, Any]]) -> list[Move]:
        return [Move(**entry) for entry in entries]


class FileList(MatchStep):
    @operation(
        "matches_file_list",
        "File a list for a locked match",
        takes=FiledListSerializer,
        gives=MatchSerializer,
        examples={
            "Example": {"wrestler": 1, "strategy": EXAMPLE_LIST, "reason": "Sent in time, by post"}
        },
    )
    def post(self, request: Request, pk: int) -> Response:
        """It replaces the locked list in this match alone, and is logged."""
        return self.step(line_ups.file_list, pk, FiledListSerializer)
