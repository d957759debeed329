"""Titles, who has held them, and putting them up in a match."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from legion.core.api.fields import Body, PictureAddress, Row, Several, Version
from legion.core.api.views import ApiList, ApiView, Who, listing, operation
from matches.shows.api.fields import Instant, NamedSerializer, fields_renamed, ids
from matches.shows.api.matches import MatchSerializer, match_reply
from matches.shows.finding import league_match
from matches.titles.actions import MAX_BELTS, set_stakes
from matches.titles.histories import History, histories_of, history_of
from matches.titles.lineage import Contest
from matches.titles.models import Belt
from matches.titles.past import past_reigns


class ReignSerializer(serializers.Serializer[Any]):
    holders = NamedSerializer(many=True)
    stable = NamedSerializer(
        allow_null=True, help_text="Their tag team or stable, as it was called."
    )
    began_at = Instant()
    ended_at = Instant(allow_null=True)
    won_in = serializers.IntegerField(allow_null=True, help_text="A match; null for a crowning.")
    defences = ids(help_text="Matches.")


class PastReignSerializer(serializers.Serializer[Any]):
    holders = NamedSerializer(many=True, help_text="Those who are on the roster.")
    off_roster = serializers.ListField(child=serializers.CharField(), help_text="The others.")
    began_on = serializers.DateField(source="began")
    ended_on = serializers.DateField(source="ended")


class TitleSerializer(serializers.Serializer[History]):
    id = serializers.IntegerField(source="belt.pk")
    name = serializers.CharField(source="belt.name")
    size = serializers.IntegerField(source="belt.size", help_text="How many hold it at once.")
    picture = PictureAddress(source="belt.picture")
    retired = serializers.BooleanField(source="lineage.is_retired")
    holders = NamedSerializer(many=True, help_text="Empty while it is vacant.")


class TitleDetailSerializer(TitleSerializer):
    reigns = serializers.SerializerMethodField(help_text="Oldest first.")
    past_reigns = serializers.SerializerMethodField(help_text="Those before `reigns`, likewise.")

    @extend_schema_field(PastReignSerializer(many=True))
    def get_past_reigns(self, history: History) -> Any:
        return PastReignSerializer(past_reigns(history.belt), many=True).data

    @extend_schema_field(ReignSerializer(many=True))
    def get_reigns(self, history: History) -> Any:
        reigns = [
            {
                "holders": history.named(reign.holders),
                "stable": reign.team,
                "began_at": reign.began.at,
                "ended_at": reign.ended and reign.ended.at,
                "won_in": reign.began.id if isinstance(reign.began, Contest) else None,
                "defences": [defence.id for defence in reign.defences],
            }
            for reign in history.lineage.reigns
        ]
        return ReignSerializer(reigns, many=True).data


@listing("titles_list", "List titles")
class TitleList(ApiList):
    """With their holders, by the published results."""

    queryset = Belt.objects.all()
    serializer_class = TitleSerializer

    def prepare(self, page: list[Belt]) -> list[History]:
        return histories_of(Belt.objects.filter(pk__in=[belt.pk for belt in page]))


class TitleDetail(ApiView):
    @operation("titles_read", "Read a title", gives=TitleDetailSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(TitleDetailSerializer(history_of(get_object_or_404(Belt, pk=pk))).data)


class StakesSerializer(Body):
    titles = Several(Row(Belt.objects.all()), MAX_BELTS)
    version = Version()


class Stakes(ApiView):
    writers = Who.STAFF

    @operation(
        "matches_set_titles",
        "Put titles up in a match",
        takes=StakesSerializer,
        gives=MatchSerializer,
    )
    def put(self, request: Request, pk: int) -> Response:
        """These and no others, until the show locks."""
        match = league_match(self.actor, pk)
        sent = self.read(StakesSerializer)
        with (
            self.unchanged(match, reading=lambda: match_reply(self.actor, pk).data),
            fields_renamed(belts="titles"),
        ):
            set_stakes(actor=self.actor, match=match, belts=sent["titles"])
        return match_reply(self.actor, pk)
