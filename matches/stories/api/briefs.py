"""The writer's brief, and choosing who writes a match."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Row, Several, Version
from legion.core.api.views import ApiView, Who, operation
from matches.shows.api.fields import Instant, NamedSerializer, Sparse, sentences
from matches.shows.api.matches import MatchSerializer
from matches.shows.billing import cards_for
from matches.shows.card import show_of
from matches.shows.finding import league_match
from matches.shows.models import Match
from matches.stories import writers
from matches.stories.finding import last_meetings
from matches.stories.models import Piece
from matches.stories.outline import arena_moments, turning_points
from matches.stories.writing import MOST_WRITERS
from roster.accounts.models import Handler
from roster.wrestlers.models import Character


class CastSerializer(NamedSerializer):
    finisher = serializers.CharField()

    def get_fields(self) -> dict[str, Any]:
        bio = {name: serializers.CharField() for name in Character.BIO_FIELDS}
        return {**super().get_fields(), **bio}


class WritersSerializer(serializers.Serializer[Any]):
    writers = NamedSerializer(many=True, help_text="Handlers.")
    version = Version("writers")


class BriefSerializer(WritersSerializer, Sparse[Any]):
    only_if_set = ("arena_moments",)

    match = MatchSerializer()
    due = Instant(allow_null=True)
    handlers = NamedSerializer(
        many=True, help_text="Those in the match, whom a writer may bring in."
    )
    why_not_claim = serializers.CharField(help_text="Blank if the caller may claim it.")
    story = serializers.IntegerField(
        allow_null=True, help_text="A piece, if the caller may see it."
    )
    cast = CastSerializer(many=True)
    turning_points = sentences(help_text="Of the roll, ending with the finish.")
    arena_moments = sentences(required=False, help_text="Only if the roll had the arena rule.")
    last_meetings = MatchSerializer(many=True)


def _writers_reply(match: Match) -> Response:
    return Response(WritersSerializer({"writers": match.writers.in_public()}).data)


class Brief(ApiView):
    readers = Who.HANDLERS

    @operation("matches_brief", "Read a writer's brief", gives=BriefSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Until the show is out, only the match's handlers, its writers and staff may."""
        viewer, match = self.actor, league_match(self.actor, pk)
        writers.require_brief_reader(viewer, match)
        [card] = cards_for([match], viewer)
        cast = list(match.entrants.select_related("wrestler").defer("sheet", "word"))
        roll = card.outcome if card.outcome and card.outcome.is_roll else None
        stories = Piece.objects.visible_to(viewer).filter(match=match)
        brief = {
            "match": card,
            "due": show_of(match).writing_deadline,
            "writers": match.writers.in_public(),
            "handlers": writers.handlers_in(match),
            "why_not_claim": writers.why_not_claim(viewer, match),
            "story": stories.values_list("pk", flat=True).first(),
            "cast": [place.wrestler for place in cast],
            "turning_points": turning_points(roll.transcript, match.worded_finish(roll.by))
            if roll
            else [],
            "arena_moments": arena_moments(roll.transcript) if roll else [],
            "last_meetings": last_meetings(match, cast),
        }
        return Response(BriefSerializer(brief).data)


class Claim(ApiView):
    @operation("matches_claim", "Claim a match to write", gives=WritersSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Until the show is out, only a handler in the match can."""
        match = league_match(self.actor, pk)
        self.read(Body)
        writers.claim_match(actor=self.actor, match=match)
        return _writers_reply(match)

    @operation("matches_give_up", "Give up writing a match")
    def delete(self, request: Request, pk: int) -> Response:
        """Any draft stays, for its next writer."""
        writers.give_up(actor=self.actor, match=league_match(self.actor, pk))
        return Response(status=204)


class CoWriterSerializer(Body):
    co_writer = Row(Handler.objects.all(), help_text="One of the brief's `handlers`.")


class Share(ApiView):
    @operation(
        "matches_share", "Bring in a co-writer", takes=CoWriterSerializer, gives=WritersSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        """For a writer of the match."""
        match = league_match(self.actor, pk)
        writers.bring_in(actor=self.actor, match=match, **self.read(CoWriterSerializer))
        return _writers_reply(match)


class AssignmentSerializer(Body):
    writers = Several(Row(Handler.objects.all()), MOST_WRITERS)
    version = Version()


class Writers(ApiView):
    writers = Who.STAFF

    @operation(
        "matches_assign_writers",
        "Choose a match's writers",
        takes=AssignmentSerializer,
        gives=WritersSerializer,
    )
    def put(self, request: Request, pk: int) -> Response:
        """These and no others. Writers learn the result early, so it is logged."""
        match = league_match(self.actor, pk)
        sent = self.read(AssignmentSerializer)
        with self.unchanged(reading=lambda: _writers_reply(match).data):
            writers.assign_writers(actor=self.actor, match=match, **sent)
        return _writers_reply(match)
