"""Who the caller is and, for staff, what each handler has been doing."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.reference import PersonSerializer
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from matches.shows.api.fields import Instant
from matches.stories.lateness import with_activity
from roster.accounts.models import Handler, Role
from roster.wrestlers.api.wrestlers import WrestlerSerializer


class MeTokenSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    read_only = serializers.BooleanField()  # type: ignore[assignment]


class MeSerializer(PersonSerializer):
    role = serializers.ChoiceField(Role.values)
    wrestlers = WrestlerSerializer(many=True, help_text="Every character that you handle.")
    unread_notices = serializers.IntegerField()
    token = MeTokenSerializer(allow_null=True, help_text="The one in use. Null with a session.")


class Me(ApiView):
    readers = Who.HANDLERS

    @operation("me_read", "Read your account", gives=MeSerializer)
    def get(self, request: Request) -> Response:
        """A quick way to try a token."""
        me = {
            "id": self.actor.pk,
            "username": self.actor.username,
            "role": self.actor.role,
            "wrestlers": self.actor.wrestlers.select_related("handler").order_by("pk"),
            "unread_notices": self.actor.notices.filter(read_at=None).count(),
            "token": request.auth,
        }
        return Response(MeSerializer(me).data)


class ActivitySerializer(PersonSerializer):
    last_visit = Instant(allow_null=True, help_text="To within an hour. The API doesn't count.")
    last_piece = serializers.IntegerField(allow_null=True)
    last_piece_at = Instant(allow_null=True, help_text="When it was first handed in.")
    deadlines_missed = serializers.IntegerField()
    away_from = serializers.DateField(allow_null=True)
    away_until = serializers.DateField(allow_null=True)


@listing("handlers_activity", "List what each handler has been doing")
class ActivityList(ApiList):
    readers = Who.STAFF
    serializer_class = ActivitySerializer

    def get_queryset(self) -> QuerySet[Handler]:
        return with_activity(Handler.objects.filter(is_active=True))
