"""Who the caller is."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.reference import PersonSerializer
from legion.core.api.views import ApiView, Who, operation
from roster.accounts.models import Role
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
