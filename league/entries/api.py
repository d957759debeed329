"""A written match's sealed entries, and its winners."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.entries import actions as entries
from league.entries.models import WrittenEntry, WrittenEntryQuerySet
from legion.core.api.fields import Body, Row, Several, Text, Whole
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from legion.core.numbers import MAX_ID
from legion.core.text import MAX_NOTE_LENGTH
from matches.results.api.corrections import seen_result
from matches.shows.api.fields import Instant, NamedSerializer, fields_renamed
from matches.shows.api.matches import MatchSerializer, match_reply
from matches.shows.api.shows import ShowDetailSerializer, show_reply
from matches.shows.card import MAX_ZENITH_ENTRANTS, show_of
from matches.shows.finding import league_match
from roster.accounts.models import Viewer
from roster.wrestlers.models import Wrestler


class EntrySerializer(serializers.Serializer[WrittenEntry]):
    wrestler = NamedSerializer()
    author = NamedSerializer(allow_null=True, help_text="After a hand-over, each may have one.")
    version = serializers.IntegerField(source="revision", help_text="Send it with the next save.")
    saved_at = Instant()


class EntryDetailSerializer(EntrySerializer):
    text = serializers.CharField()


def _readable(viewer: Viewer, pk: int) -> WrittenEntryQuerySet:
    match = league_match(viewer, pk)
    if not match.is_written:
        raise Http404
    return entries.entries_to(match).visible_to(viewer).select_related("wrestler", "author")


@listing("matches_entries", "List entries")
class EntryList(ApiList):
    """Its writer's alone until entries close, then staff's too, and public with the show."""

    queryset = WrittenEntry.objects.none()
    serializer_class = EntrySerializer

    def get_queryset(self) -> QuerySet[WrittenEntry]:
        readable = _readable(self.request.user, self.kwargs["pk"])
        return readable.defer("text").order_by("wrestler__name_key", "saved_at")


class EntryTextSerializer(Body):
    version = Whole(0, MAX_ID, help_text="The `version` that you last read, or 0 for a new entry.")
    text = Text(entries.MAX_ENTRY_LENGTH, help_text="Markdown or BBCode.")


class AuthorFilter(serializers.Serializer[Any]):
    author = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_ID, help_text="A handler's id."
    )


class EntryDetail(ApiView):
    @operation(
        "matches_read_entry", "Read an entry", gives=EntryDetailSerializer, query=AuthorFilter
    )
    def get(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        """If a hand-over has left the wrestler with several, it is the one that was saved last."""
        wanted = AuthorFilter(data=request.query_params)
        wanted.is_valid(raise_exception=True)
        found = _readable(request.user, pk).filter(wrestler=wrestler_pk, **wanted.validated_data)
        entry = get_object_or_404(found.order_by("-saved_at")[:1])
        return Response(EntryDetailSerializer(entry).data)

    @operation(
        "matches_save_entry",
        "Save an entry",
        takes=EntryTextSerializer,
        gives=EntryDetailSerializer,
        examples={"Example": {"version": 0, "text": "The lights go down."}},
    )
    def put(self, request: Request, pk: int, wrestler_pk: int) -> Response:
        """For the wrestler's handler, until entries close."""
        match, wrestler = league_match(self.actor, pk), get_object_or_404(Wrestler, pk=wrestler_pk)
        sent = self.read(EntryTextSerializer)
        entry = entries.save_entry(
            actor=self.actor,
            match=match,
            wrestler=wrestler,
            text=sent["text"],
            seen=sent["version"],
        )
        return Response(EntryDetailSerializer(entry).data)


class ClosingSerializer(Body):
    reason = Text(
        MAX_NOTE_LENGTH,
        required=False,
        help_text="Needed before the writing deadline, if anyone has entered. It is public.",
    )


class CloseEntries(ApiView):
    writers = Who.STAFF

    @operation(
        "matches_close_entries",
        "Close the entries",
        takes=ClosingSerializer,
        gives=ShowDetailSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """For every written match on the show, and for good, since staff can then read them."""
        match = league_match(self.actor, pk)
        entries.close_entries(actor=self.actor, match=match, **self.read(ClosingSerializer))
        return show_reply(show_of(match))


class VerdictSerializer(Body):
    winners = Several(
        Row(Wrestler.objects.all()), MAX_ZENITH_ENTRANTS, help_text="Anyone stands for their side."
    )
    note = Text(MAX_NOTE_LENGTH, required=False, help_text="It is public. A correction needs one.")
    seen = seen_result()


class Winners(ApiView):
    writers = Who.STAFF

    @operation(
        "matches_name_winners",
        "Name a written match's winners",
        takes=VerdictSerializer,
        gives=MatchSerializer,
        examples={"Example": {"winners": [1], "seen": 0}},
    )
    def post(self, request: Request, pk: int) -> Response:
        match = league_match(self.actor, pk)
        with fields_renamed(winning_sides="winners"):
            entries.name_winners(actor=self.actor, match=match, **self.read(VerdictSerializer))
        return match_reply(self.actor, pk)
