"""Changing a character's profile, attribute points and status."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Flag, Several, Text, Version, Whole
from legion.core.api.views import ApiView, Describing, operation
from legion.core.text import MAX_NOTE_LENGTH
from legion.engine.legality import MAX_ATTRIBUTE, MAX_NAME_LENGTH, MIN_ATTRIBUTE
from roster.wrestlers.api.characters import ProfileBody, ProfileSerializer
from roster.wrestlers.api.wrestlers import WrestlerDetailSerializer
from roster.wrestlers.careers import set_status
from roster.wrestlers.editing import edit_bio
from roster.wrestlers.former_names import MOST_FORMER_NAMES
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Wrestler
from roster.wrestlers.points import share_out_again, spend_point

ATTRIBUTE_NAMED = {field: attribute for attribute, field in ATTRIBUTE_FIELDS.items()}


def _staffs_reason() -> Text:
    return Text(MAX_NOTE_LENGTH, required=False, help_text="From staff, for the public log.")


class ProfileChangeSerializer(ProfileBody):
    former_names = Several(Text(MAX_NAME_LENGTH), MOST_FORMER_NAMES, required=False)
    hide_old_name = Flag(required=False, help_text="With a new `name`, don't list or log the old.")
    reason = _staffs_reason()
    version = Version()


class Profile(ApiView):
    @operation("wrestlers_read_profile", "Read a profile", gives=ProfileSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(ProfileSerializer(get_object_or_404(Wrestler, pk=pk)).data)

    @operation(
        "wrestlers_update_profile",
        "Change a profile",
        takes=ProfileChangeSerializer,
        gives=ProfileSerializer,
        examples={"A heel turn": {"alignment": "heel"}},
    )
    def patch(self, request: Request, pk: int) -> Response:
        """Keys left out stay as they are. Only staff can change `name` and `former_names`."""
        wrestler = get_object_or_404(Wrestler, pk=pk)
        sent = self.read(ProfileChangeSerializer)
        beside = ("answers", "reason", "former_names", "hide_old_name")
        options = {key: sent.pop(key) for key in beside if key in sent}
        with self.unchanged():
            edit_bio(actor=self.actor, wrestler=wrestler, fields=sent, **options)
        return Response(ProfileSerializer(wrestler).data)


class PointsSpendSerializer(Body):
    attribute = serializers.ChoiceField(list(ATTRIBUTE_NAMED))
    to = Whole(MIN_ATTRIBUTE, MAX_ATTRIBUTE, help_text="One more than now, so a repeat is safe.")


class PointsShareSerializer(Body):
    strength = Whole(MIN_ATTRIBUTE, MAX_ATTRIBUTE)
    speed = Whole(MIN_ATTRIBUTE, MAX_ATTRIBUTE)
    agility = Whole(MIN_ATTRIBUTE, MAX_ATTRIBUTE)
    version = Version()


def _change(verb: str, summary: str, body: type[Body], example: dict[str, Any]) -> Describing:
    return operation(
        f"wrestlers_{verb}",
        summary,
        takes=body,
        gives=WrestlerDetailSerializer,
        examples={summary: example},
    )


class Points(ApiView):
    @_change("spend_point", "Spend a point", PointsSpendSerializer, {"attribute": "speed", "to": 6})
    def post(self, request: Request, pk: int) -> Response:
        """It can't be moved afterwards. Staff may choose for a wrestler who has no handler."""
        wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
        sent = self.read(PointsSpendSerializer)
        attribute = ATTRIBUTE_NAMED[sent["attribute"]]
        spend_point(actor=self.actor, wrestler=wrestler, attribute=attribute, to=sent["to"])
        return Response(WrestlerDetailSerializer(wrestler).data)

    @_change(
        "share_points",
        "Share the points out again",
        PointsShareSerializer,
        {"strength": 6, "speed": 4, "agility": 4},
    )
    def put(self, request: Request, pk: int) -> Response:
        """Only between seasons, until the draft, or for a wrestler who moved in with none."""
        wrestler = get_object_or_404(Wrestler.objects.competitors(), pk=pk)
        shares = {ATTRIBUTE_NAMED[name]: n for name, n in self.read(PointsShareSerializer).items()}
        with self.unchanged(wrestler, reading=lambda: WrestlerDetailSerializer(wrestler).data):
            share_out_again(actor=self.actor, wrestler=wrestler, attributes=shares)
        return Response(WrestlerDetailSerializer(wrestler).data)


class WrestlerStatusSerializer(Body):
    status = serializers.ChoiceField(Wrestler.Status.values)
    reason = _staffs_reason()
    version = Version()


class Status(ApiView):
    @_change("set_status", "Rest, retire or return", WrestlerStatusSerializer, {"status": "active"})
    def put(self, request: Request, pk: int) -> Response:
        wrestler = get_object_or_404(Wrestler, pk=pk)
        sent = self.read(WrestlerStatusSerializer)
        sent["status"] = Wrestler.Status(sent["status"])
        with self.unchanged(wrestler, reading=lambda: WrestlerDetailSerializer(wrestler).data):
            set_status(actor=self.actor, wrestler=wrestler, **sent)
        return Response(WrestlerDetailSerializer(wrestler).data)
