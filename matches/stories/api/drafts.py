"""Pieces as their writers work on them: starting, saving, handing in and taking back."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import (
    extend_schema_field,
)
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Flag, IdempotencyKey, Row, Several, Text, Version, Whole
from legion.core.api.lists import FlagFilter
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from legion.core.numbers import MAX_ID
from legion.core.refusals import Refusal
from matches.shows.api.fields import fields_renamed, form_token
from matches.shows.finding import league_match
from matches.shows.models import Show
from matches.stories import withdrawing, writing
from matches.stories.api.pieces import BylineSerializer, PieceFilter
from matches.stories.finding import editable
from matches.stories.models import Piece
from matches.stories.models.pieces import MAX_PIECE_LENGTH, MAX_TITLE_LENGTH
from matches.stories.promos.rules import count_ahead, most_words, promo_of
from matches.stories.timeline import billed
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler

STATES = ("draft", "handed-in", "published", "taken-down")
SEGMENTS = [kind for kind in Piece.Kind.values if kind != Piece.Kind.STORY]


class DraftSerializer(BylineSerializer):
    state = serializers.SerializerMethodField()
    version = serializers.IntegerField(help_text="Send it back with the next save.")
    title = serializers.CharField(source="draft_title")
    is_waiting = serializers.BooleanField(help_text="A newcomer's hand-in, for staff to approve.")
    is_hidden = serializers.BooleanField(help_text="With all that one of its writers wrote.")

    @extend_schema_field(serializers.ChoiceField(STATES))
    def get_state(self, piece: Piece) -> str:
        if piece.handed_in_at:
            return "published" if piece.is_public else "handed-in"
        return "taken-down" if piece.taken_down_for else "draft"


class DraftDetailSerializer(DraftSerializer):
    text = serializers.CharField(source="draft")
    details_version = Version("show", "characters", "authors")
    has_later_edits = serializers.BooleanField(help_text="Readers get them once it is handed in.")
    taken_down_for = serializers.CharField(help_text="Staff's reason, or blank.")
    most_words = serializers.SerializerMethodField(help_text="For a match's promo, if limited.")

    def get_most_words(self, piece: Piece) -> int | None:
        return most_words(promo_of(piece))


def draft_reply(piece: Piece, status: int = 200) -> Response:
    fresh = Piece.objects.with_cautions().get(pk=piece.pk)
    return Response(DraftDetailSerializer(fresh).data, status)


def _version() -> Whole:
    return Whole(0, MAX_ID, help_text="The `version` that you last read.")


class DraftFilter(PieceFilter):
    handed_in = FlagFilter(method="by_handing_in")

    def by_handing_in(self, rows: QuerySet[Piece], name: str, wanted: bool) -> QuerySet[Piece]:
        return rows.filter(handed_in_at__isnull=not wanted)


class PlacingSerializer(Body):
    show = Row(
        Show.objects.all(), required=False, allow_null=True, help_text="Null is between shows."
    )
    characters = Several(Row(Wrestler.objects.all()), writing.MOST_CHARACTERS, required=False)


class NewSegmentSerializer(PlacingSerializer):
    kind = serializers.ChoiceField(SEGMENTS, help_text="News is for staff.")
    title = Text(MAX_TITLE_LENGTH, required=False)
    co_writers = Several(Row(Handler.objects.all()), writing.MOST_WRITERS, required=False)
    on_behalf_of = Row(Handler.objects.all(), required=False, help_text="For staff. It is logged.")
    idempotency_key = IdempotencyKey()


@listing("drafts_list", "List your pieces")
class DraftList(ApiList):
    """Those that the caller may edit, latest first, without their text."""

    readers = Who.HANDLERS
    queryset = Piece.objects.none()
    serializer_class = DraftSerializer
    filterset_class = DraftFilter

    def get_queryset(self) -> QuerySet[Any]:
        return billed(Piece.objects.editable_by(self.actor).with_cautions().order_by("-pk"))

    @operation(
        "drafts_start",
        "Start a promo, a scene or news",
        takes=NewSegmentSerializer,
        gives=DraftDetailSerializer,
        status=201,
        examples={
            "Example": {"kind": "promo", "title": "A word for the champion", "characters": [1]}
        },
    )
    def post(self, request: Request) -> Response:
        """A match's story starts at `matches/{id}/story/`."""
        sent = self.read(NewSegmentSerializer)
        token = form_token(self.actor, sent.pop("idempotency_key", ""))
        with fields_renamed(authors="co_writers"):
            piece = writing.start_piece(actor=self.actor, form_token=token, **sent)
        return draft_reply(piece, 201)


class Story(ApiView):
    @operation("matches_start_story", "Start a match's story", gives=DraftDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """For its writers and staff. If one has been begun, that is the reply."""
        match = league_match(self.actor, pk)
        self.read(Body)
        return draft_reply(writing.start_piece(actor=self.actor, match=match))


class SaveSerializer(Body):
    version = _version()
    text = Text(MAX_PIECE_LENGTH, allow_blank=True, help_text="Markdown or BBCode.")
    title = Text(MAX_TITLE_LENGTH, required=False, help_text="Left out, it stays as it is.")


class DraftDetail(ApiView):
    readers = Who.HANDLERS

    @operation("drafts_read", "Read a draft", gives=DraftDetailSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return draft_reply(editable(self.actor, pk))

    @operation(
        "drafts_save",
        "Save a draft",
        takes=SaveSerializer,
        gives=DraftDetailSerializer,
        examples={"Example": {"version": 0, "text": "The bell rang."}},
    )
    def put(self, request: Request, pk: int) -> Response:
        """If it has been saved since `version`, this is refused, and kept as a revision."""
        piece = editable(self.actor, pk)
        sent: dict[str, Any] = {"title": piece.draft_title} | self.read(SaveSerializer)
        if writing.save_draft(actor=self.actor, piece=piece, **sent):
            raise Refusal(
                f"The draft is at version {piece.version} now, so it was left as it is. "
                "Your text is kept among its revisions.",
                field="version",
            )
        return draft_reply(piece)

    @operation("drafts_delete", "Delete a draft")
    def delete(self, request: Request, pk: int) -> Response:
        """One that was never public."""
        withdrawing.delete_piece(actor=self.actor, piece=editable(self.actor, pk))
        return Response(status=204)


class SegmentDetailsSerializer(PlacingSerializer):
    authors = Several(Row(Handler.objects.all()), writing.MOST_WRITERS, required=False)
    version = Version()


class SegmentDetails(ApiView):
    @operation(
        "drafts_set_details",
        "Set a segment's show, characters and writers",
        takes=SegmentDetailsSerializer,
        gives=DraftDetailSerializer,
    )
    def patch(self, request: Request, pk: int) -> Response:
        """What is left out stays as it is. Its `version` is the draft's `details_version`."""
        piece = editable(self.actor, pk)
        sent = self.read(SegmentDetailsSerializer)
        with self.unchanged(
            piece, reading=lambda: {"version": draft_reply(piece).data["details_version"]}
        ):
            kept: dict[str, Any] = {
                "show": piece.show,
                "characters": list(piece.characters.all()),
                "authors": list(piece.authors.all()),
            }
            writing.set_details(actor=self.actor, piece=piece, **kept | sent)
        return draft_reply(piece)


class HandInSerializer(Body):
    version = _version()
    spoiler_free = Flag(
        default=False,
        help_text="Needed if it goes out at once while you know a result that is under embargo.",
    )


class HandIn(ApiView):
    @operation(
        "drafts_hand_in", "Hand a draft in", takes=HandInSerializer, gives=DraftDetailSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        """Readers get it with its show, or at once if that is out or it is on none.

        A newcomer's waits for staff first: see `is_waiting`.
        """
        piece, sent = editable(self.actor, pk), self.read(HandInSerializer)
        version, is_warned = sent["version"], sent["spoiler_free"]
        count_ahead(self.actor, piece)
        try:
            writing.hand_in(actor=self.actor, piece=piece, version=version, is_warned=is_warned)
        except writing.MaySpoil as warning:
            advice = "If it gives nothing away, send spoiler_free: true."
            raise Refusal(f"{warning} {advice}", field="spoiler_free") from None
        return draft_reply(piece)


class TakeBack(ApiView):
    @operation("drafts_take_back", "Take a piece back", gives=DraftDetailSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """It becomes a draft again."""
        piece = editable(self.actor, pk)
        self.read(Body)
        withdrawing.take_back(actor=self.actor, piece=piece)
        return draft_reply(piece)
