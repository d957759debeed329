"""Teams and their members."""

from django.db.models import Prefetch
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import PictureAddress
from legion.core.api.lists import FilterSet, IdFilter
from legion.core.api.views import ApiList, ApiView, listing, operation
from legion.core.colours import COLOURS
from roster.teams.models import Membership, Team

TEAMS = Team.objects.order_by("season_id", "number").prefetch_related(
    Prefetch("memberships", Membership.objects.current().select_related("wrestler"))
)


class MemberSerializer(serializers.Serializer[Membership]):
    id = serializers.IntegerField(source="wrestler_id")
    name = serializers.CharField(source="wrestler.name")
    captain = serializers.BooleanField(source="is_captain")
    pick = serializers.IntegerField(allow_null=True, help_text="Null unless they were drafted.")


class TeamSerializer(serializers.Serializer[Team]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    season = serializers.IntegerField(source="season_id")
    number = serializers.IntegerField(help_text="Its place in the draft order, from 1.")
    colour = serializers.ChoiceField(list(COLOURS))
    picture = PictureAddress()
    members = MemberSerializer(
        many=True, source="memberships", help_text="Now, or as its season finished."
    )


class TeamFilter(FilterSet):
    season = IdFilter()


@listing("teams_list", "List teams")
class TeamList(ApiList):
    """By season, in draft order. A team lasts one season."""

    queryset = TEAMS
    serializer_class = TeamSerializer
    filterset_class = TeamFilter


class TeamDetail(ApiView):
    @operation("teams_read", "Read a team", gives=TeamSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(TeamSerializer(get_object_or_404(TEAMS, pk=pk)).data)
