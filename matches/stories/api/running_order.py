"""A show's matches and segments in order and, for staff, who still owes what."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Several, Text, Version, Whole
from legion.core.api.views import ApiView, Who, operation
from legion.core.versions import version_of
from matches.shows.api.fields import MOST_PLACES, NamedSerializer, Sparse
from matches.shows.finding import show_at
from matches.shows.models import Show
from matches.stories import owing
from matches.stories.models import Piece
from matches.stories.models.pieces import Caution
from matches.stories.owing import Standing
from matches.stories.running_order import Slot, arrange, move_slot, running_order
from roster.accounts.models import Viewer

STANDINGS = {standing: standing.name.lower().replace("_", "-") for standing in Standing}


class SlotSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="Names it, for a move or a reminder.")
    name = serializers.CharField()
    match = serializers.IntegerField(allow_null=True, help_text="Null for a segment.")
    piece = serializers.IntegerField(allow_null=True)
    standing = serializers.ChoiceField(
        list(STANDINGS.values()), allow_null=True, help_text="Null except for staff."
    )
    cautions = serializers.ListField(
        child=serializers.ChoiceField(Caution.values),
        allow_null=True,
        help_text="Why readers may not get the piece as staff expect. Null except for staff.",
    )
    writers = NamedSerializer(many=True, allow_null=True, help_text="Null except for staff.")


class RunningOrderSerializer(Sparse[Any]):
    only_if_set = ("version",)

    slots = SlotSerializer(many=True)
    version = serializers.CharField(required=False, help_text="Of the order. Only for staff.")


class ArrangementSerializer(Body):
    keys = Several(Text(40), MOST_PLACES, help_text="Every slot's `key`, in the new order.")
    version = Version()


def _row(slot: Slot) -> dict[str, Any]:
    return {
        "key": slot.key,
        "name": str(slot.match or slot.piece),
        "match": slot.match and slot.match.pk,
        "piece": slot.piece and slot.piece.pk,
    }


def _order_reply(viewer: Viewer, show: Show) -> Response:
    rows = []
    if viewer.is_staff:
        rows = [
            _row(debt.slot)
            | {
                "standing": STANDINGS[debt.standing],
                "cautions": debt.cautions,
                "writers": debt.writers,
            }
            for debt in owing.debts_of(show)
        ]
    elif show.state != Show.State.DRAFT:
        pieces = Piece.objects.published().filter(show=show).defer("body", "draft")
        rows = [_row(slot) for slot in running_order(show, pieces)]
    version = version_of([row["key"] for row in rows]) if viewer.is_staff else ""
    return Response(RunningOrderSerializer({"slots": rows, "version": version}).data)


class RunningOrder(ApiView):
    writers = Who.STAFF

    @operation("shows_running_order", "Read a running order", gives=RunningOrderSerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Readers get the announced matches and the published pieces. Staff get everything."""
        return _order_reply(request.user, show_at(pk))

    @operation(
        "shows_arrange",
        "Set a whole running order",
        takes=ArrangementSerializer,
        gives=RunningOrderSerializer,
    )
    def put(self, request: Request, pk: int) -> Response:
        show, sent = show_at(pk), self.read(ArrangementSerializer)
        with self.unchanged():
            arrange(actor=self.actor, show=show, **sent)
        return _order_reply(self.actor, show)


class SlotKeySerializer(Body):
    key = Text(40, help_text="A slot's `key`.")


class SlotMoveSerializer(SlotKeySerializer):
    place = Whole(1, MOST_PLACES, help_text="Among all the slots, from 1.")


class MoveSlot(ApiView):
    writers = Who.STAFF

    @operation(
        "shows_move_slot",
        "Move a match or a segment",
        takes=SlotMoveSerializer,
        gives=RunningOrderSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        show = show_at(pk)
        move_slot(actor=self.actor, show=show, **self.read(SlotMoveSerializer))
        return _order_reply(self.actor, show)


class Nudge(ApiView):
    writers = Who.STAFF

    @operation("shows_nudge", "Nudge a slot's writers", takes=SlotKeySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """They hear once a day at most."""
        owing.nudge(actor=self.actor, show=show_at(pk), **self.read(SlotKeySerializer))
        return Response(status=204)
