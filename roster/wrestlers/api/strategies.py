"""A wrestler's strategy list, which also says what moves they know."""

from collections.abc import Sequence
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Text, Version
from legion.core.api.views import ApiView, Who, operation
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH
from legion.engine.moves import Move
from legion.engine.sheets import read_strategy
from matches.shows.counts_from import first_show_for, too_late_for
from matches.standing_orders.notes import notes_on_saving
from roster.applications.actions import typed_list_problems
from roster.permissions import require_handler_of
from roster.seasons.models import Season
from roster.wrestlers.api.characters import EXAMPLE_LIST, StrategyBody, StrategySerializer
from roster.wrestlers.editing import set_strategy
from roster.wrestlers.models import Wrestler
from roster.wrestlers.strategies import look_at_strategy, own_strategy


class StrategyChangeSerializer(StrategyBody):
    reason = Text(MAX_NOTE_LENGTH, required=False, help_text="From staff who file it for someone.")
    version = Version()

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if not sent.keys() & {"strategy", "strategy_text"}:
            raise serializers.ValidationError({"strategy": "Send this, or strategy_text."})
        return super().validate(sent)


class StrategySavedSerializer(StrategySerializer):
    warnings = serializers.ListField(
        child=serializers.CharField(),
        help_text="Remarks on how `strategy_text` was read, and on what else the change touches.",
    )
    counts_from = serializers.IntegerField(
        allow_null=True, help_text="The id of the first show that it is in time for, if any."
    )


def _shown(wrestler: Wrestler, moves: Sequence[Move]) -> dict[str, Any]:
    return {"finisher": wrestler.finisher, "strategy": moves}


def _list_in(sent: dict[str, Any]) -> tuple[Sequence[Move], list[str]]:
    if "strategy" in sent:
        return [Move(**entry) for entry in sent["strategy"]], []
    if problems := typed_list_problems(sent["strategy_text"], Season.current()):
        raise Refusal(*(problem.message for problem in problems), field="strategy_text")
    moves, _, warnings = read_strategy(sent["strategy_text"])
    return moves, [str(warning) for warning in warnings]


class Strategy(ApiView):
    readers = Who.HANDLERS

    @operation("wrestlers_read_strategy", "Read your wrestler's list", gives=StrategySerializer)
    def get(self, request: Request, pk: int) -> Response:
        """Only the wrestler's own handler may. Staff use `look/`."""
        wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
        require_handler_of(self.actor, wrestler)
        moves = own_strategy(self.actor, wrestler)
        return Response(StrategySerializer(_shown(wrestler, moves)).data)

    @operation(
        "wrestlers_set_strategy",
        "Set a wrestler's list",
        takes=StrategyChangeSerializer,
        gives=StrategySavedSerializer,
        examples={"A list": {"strategy": EXAMPLE_LIST}},
    )
    def put(self, request: Request, pk: int) -> Response:
        """It counts from the next show to lock. The finisher stays unless one is sent."""
        wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
        require_handler_of(self.actor, wrestler, or_staff=True)
        sent = self.read(StrategyChangeSerializer)
        moves, warnings = _list_in(sent)
        with self.unchanged():
            set_strategy(
                actor=self.actor,
                wrestler=wrestler,
                strategy=moves,
                finisher=sent.get("finisher"),
                reason=sent.get("reason", ""),
            )
        warnings += [*too_late_for(wrestler), *notes_on_saving(self.actor, wrestler)]
        saved = _shown(wrestler, wrestler.strategy_list) | {"warnings": warnings}
        saved["counts_from"] = (show := first_show_for(wrestler)) and show.pk
        return Response(StrategySavedSerializer(saved).data)


class Look(ApiView):
    writers = Who.STAFF

    @operation("wrestlers_look_at_strategy", "Look at a wrestler's list", gives=StrategySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """The public log says that you looked, and the handler is told."""
        self.read(Body)
        wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
        moves = look_at_strategy(actor=self.actor, wrestler=wrestler)
        return Response(StrategySerializer(_shown(wrestler, moves)).data)
