"""Tag teams and stables, and what their handlers do with them."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, Flag, ReasonSerializer, Row, Several, Text, Version
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from legion.core.text import MAX_NOTE_LENGTH
from matches.shows.api.fields import Instant, NamedSerializer
from matches.stables import actions, members
from matches.stables.histories import Profile, for_profiles, profiles_of
from matches.stables.models import MAX_STABLE_NAME_LENGTH, Stable
from matches.stables.roles import leader_of, speaks_for
from roster.wrestlers.models import Wrestler


class StableRecordSerializer(serializers.Serializer[Any]):
    won = serializers.IntegerField()
    lost = serializers.IntegerField()
    drawn = serializers.IntegerField()


class SpellSerializer(serializers.Serializer[Any]):
    wrestler = NamedSerializer()
    joined_at = Instant()
    left_at = Instant(allow_null=True)


class StableSerializer(serializers.Serializer[Profile]):
    id = serializers.IntegerField(source="stable.pk")
    name = serializers.CharField(source="stable.name")
    kind = serializers.ChoiceField(Stable.Kind.values, source="stable.kind")
    picture = serializers.CharField(
        source="stable.picture_url", allow_null=True, help_text="Its address on this site."
    )
    formed_at = Instant(source="stable.formed_at", allow_null=True, help_text="When two were in.")
    disbanded_at = Instant(source="stable.disbanded_at", allow_null=True)
    members = NamedSerializer(many=True, help_text="Once it has disbanded, the last that it had.")
    record = StableRecordSerializer(help_text="Published matches in which it was billed.")
    titles = NamedSerializer(source="belts", many=True, help_text="Those that it holds.")


class StableDetailSerializer(StableSerializer):
    story = serializers.CharField(source="stable.told")
    spells = SpellSerializer(many=True, help_text="Who joined and left, oldest first.")
    invited = serializers.SerializerMethodField(
        help_text="All of them for its leader and staff; otherwise the caller's own."
    )
    version = Version("name", "story")

    @extend_schema_field(NamedSerializer(many=True))
    def get_invited(self, profile: Profile) -> Any:
        viewer, stable = self.context["request"].user, profile.stable
        sees_all = viewer.is_staff or viewer == leader_of(stable)
        asked = [one.wrestler for one in stable.members.invited().select_related("wrestler")]
        shown = [one for one in asked if sees_all or speaks_for(viewer, one)]
        return NamedSerializer(shown, many=True).data


class FoundingSerializer(Body):
    name = Text(MAX_STABLE_NAME_LENGTH)
    kind = serializers.ChoiceField(Stable.Kind.values)
    members = Several(Row(Wrestler.objects.all()), members.MAX_MEMBERS)
    story = Text(actions.MAX_STORY_LENGTH, required=False)


class LeadingSerializer(Body):
    reason = Text(MAX_NOTE_LENGTH, required=False, help_text="From staff who don't lead it.")


class StableChangeSerializer(LeadingSerializer):
    name = Text(MAX_STABLE_NAME_LENGTH, required=False)
    story = Text(actions.MAX_STORY_LENGTH, required=False)
    remove_picture = Flag(required=False)
    forget_old_names = Flag(required=False, help_text="For staff. It rewrites old cards.")
    version = Version()


class StableInvitationSerializer(LeadingSerializer):
    wrestler = Row(Wrestler.objects.all())


class StableView(ApiView):
    def stable(self, pk: int) -> Stable:
        return get_object_or_404(for_profiles(Stable.objects.visible_to(self.request.user)), pk=pk)

    def reply(self, pk: int, status: int = 200) -> Response:
        (profile,) = profiles_of([self.stable(pk)])
        shown = StableDetailSerializer(profile, context={"request": self.request})
        return Response(shown.data, status=status)


@listing("stables_list", "List tag teams and stables")
class StableList(StableView, ApiList):
    """One that fewer than two have joined is listed only for staff and those in it or asked."""

    queryset = for_profiles(Stable.objects.all())
    serializer_class = StableSerializer

    def prepare(self, page: list[Stable]) -> list[Profile]:
        return profiles_of(page)

    @operation(
        "stables_found",
        "Form a tag team or stable",
        takes=FoundingSerializer,
        gives=StableDetailSerializer,
        status=201,
    )
    def post(self, request: Request) -> Response:
        """Your own characters join, and the rest are invited."""
        stable = actions.found_stable(actor=self.actor, **self.read(FoundingSerializer))
        return self.reply(stable.pk, 201)


class StableDetail(StableView):
    @operation("stables_read", "Read a tag team or stable", gives=StableDetailSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return self.reply(pk)

    @operation(
        "stables_edit",
        "Rename a stable, or change its story",
        takes=StableChangeSerializer,
        gives=StableDetailSerializer,
    )
    def patch(self, request: Request, pk: int) -> Response:
        stable, sent = self.stable(pk), self.read(StableChangeSerializer)
        with self.unchanged(stable):
            actions.edit_stable(actor=self.actor, stable=stable, **sent)
        return self.reply(pk)


class Invite(StableView):
    @operation(
        "stables_invite",
        "Invite a character to a stable",
        takes=StableInvitationSerializer,
        gives=StableDetailSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        stable = self.stable(pk)
        members.invite(actor=self.actor, stable=stable, **self.read(StableInvitationSerializer))
        return self.reply(pk)


class Accept(StableView):
    @operation("stables_accept", "Accept an invitation", gives=StableDetailSerializer)
    def post(self, request: Request, pk: int, wrestler: int) -> Response:
        joiner = get_object_or_404(Wrestler, pk=wrestler)
        members.accept(actor=self.actor, stable=self.stable(pk), wrestler=joiner)
        return self.reply(pk)


class Decline(StableView):
    @operation("stables_decline", "Decline or withdraw an invitation", takes=LeadingSerializer)
    def post(self, request: Request, pk: int, wrestler: int) -> Response:
        stable, asked = self.stable(pk), get_object_or_404(Wrestler, pk=wrestler)
        sent = self.read(LeadingSerializer)
        members.decline(actor=self.actor, stable=stable, wrestler=asked, **sent)
        return Response(status=204)


class Leave(StableView):
    @operation("stables_leave", "Leave a stable, or remove a member", takes=LeadingSerializer)
    def post(self, request: Request, pk: int, wrestler: int) -> Response:
        stable, leaver = self.stable(pk), get_object_or_404(Wrestler, pk=wrestler)
        sent = self.read(LeadingSerializer)
        members.leave(actor=self.actor, stable=stable, wrestler=leaver, **sent)
        return Response(status=204)


class Disband(StableView):
    @operation("stables_disband", "Disband a stable", takes=LeadingSerializer)
    def post(self, request: Request, pk: int) -> Response:
        stable = self.stable(pk)
        actions.disband_stable(actor=self.actor, stable=stable, **self.read(LeadingSerializer))
        return Response(status=204)


class Remove(StableView):
    writers = Who.STAFF

    @operation("stables_remove", "Remove a stable for good", takes=ReasonSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Old cards name its members instead."""
        stable = self.stable(pk)
        actions.remove_stable(actor=self.actor, stable=stable, **self.read(ReasonSerializer))
        return Response(status=204)
