"""Seasons and their standings."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.standings.statistics import wrestler_table
from league.standings.table import team_table
from legion.core.api.views import ApiList, ApiView, listing, operation
from roster.seasons.house_rules import HouseRule, rules_of
from roster.seasons.models import Season


class SeasonSerializer(serializers.Serializer[Season]):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    name = serializers.CharField()
    finished = serializers.SerializerMethodField(help_text="Whether it has been rolled over.")
    house_rules = serializers.ListField(
        child=serializers.ChoiceField([(rule.value, rule.label) for rule in HouseRule]),
        required=False,
        help_text="Those that are on. Left out if none is.",
    )

    def to_representation(self, instance: Season) -> dict[str, Any]:
        rules = [rule.value for rule in rules_of(instance)]
        return super().to_representation(instance) | ({"house_rules": rules} if rules else {})

    def get_finished(self, season: Season) -> bool:
        return season.finished_at is not None


class TeamStandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Teams that nothing splits have the same rank.")
    id = serializers.IntegerField(source="team.pk")
    name = serializers.CharField(source="team.name")
    points = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    draws = serializers.IntegerField()
    hp_margin = serializers.IntegerField()
    tie_break = serializers.CharField(allow_null=True, help_text="Null unless level on points.")


class WrestlerStandingSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="wrestler.pk")
    name = serializers.CharField(source="wrestler.name")
    team = serializers.IntegerField(source="team.pk", allow_null=True)
    matches = serializers.IntegerField()
    points = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    draws = serializers.IntegerField()
    pinfalls = serializers.IntegerField()
    submissions = serializers.IntegerField()
    hp_margin = serializers.IntegerField()
    ring_time = serializers.IntegerField(help_text="Turns spent in the ring.")
    finishers_hit = serializers.IntegerField()
    finishers_tried = serializers.IntegerField()
    golden_ropes = serializers.IntegerField(help_text="Shows at which they took the Top Rope.")
    disqualifications = serializers.IntegerField(help_text="Matches that they lost that way.")
    no_contests = serializers.IntegerField()


class StandingsSerializer(serializers.Serializer[Any]):
    teams = TeamStandingSerializer(many=True)
    wrestlers = WrestlerStandingSerializer(many=True, help_text="Most points first.")


class WeekSerializer(serializers.Serializer[Any]):
    week = serializers.IntegerField(required=False, min_value=0, help_text="Stop after this week.")

    def validate_week(self, week: int) -> int:
        season = self.context["season"]
        if week > len(season.weeks):
            raise serializers.ValidationError(f"{season} ends with week {len(season.weeks)}.")
        return week


@listing("seasons_list", "List seasons")
class SeasonList(ApiList):
    """Every season, oldest first."""

    queryset = Season.objects.all()
    serializer_class = SeasonSerializer


class SeasonStandings(ApiView):
    """The Dunn Cup table and the wrestlers' table, from published results."""

    @operation(
        "seasons_standings", "Read the standings", gives=StandingsSerializer, query=WeekSerializer
    )
    def get(self, request: Request, pk: int) -> Response:
        season = get_object_or_404(Season, pk=pk)
        asked = WeekSerializer(data=request.query_params, context={"season": season})
        asked.is_valid(raise_exception=True)
        week = asked.validated_data.get("week")
        tables = {"teams": team_table(season, week), "wrestlers": wrestler_table(season, week)}
        return Response(StandingsSerializer(tables).data)
