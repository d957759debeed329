"""Pick'em. Each address is a 404 in a season that doesn't play it."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.pick_em.actions import make_picks, matches_to_pick, why_picks_are_closed
from league.pick_em.crowd import Side, Split, splits_of
from league.pick_em.finding import pick_em_season, pick_em_week
from league.pick_em.table import Standing, Table, WeekScore, pick_em_table
from legion.core.api.fields import Body, Id, Several, Version
from legion.core.api.views import ApiView, Who, operation
from legion.core.refusals import Refusal
from matches.shows.api.fields import Instant, NamedSerializer
from matches.shows.card import MAX_MATCHES
from matches.shows.models import Entrant, Show
from roster.accounts.models import Handler


class PickEmScoreSerializer(serializers.Serializer[WeekScore]):
    show = serializers.IntegerField(source="show.pk")
    week = serializers.IntegerField(source="show.week")
    picks = serializers.IntegerField()
    points = serializers.IntegerField()
    dropped = serializers.BooleanField(source="is_dropped")


class PickEmStandingSerializer(serializers.Serializer[Standing]):
    rank = serializers.IntegerField(help_text="Players who are level share one.")
    player = NamedSerializer()
    points = serializers.IntegerField(help_text="From the weeks that aren't dropped.")
    weeks = PickEmScoreSerializer(many=True)


class PickEmTableSerializer(serializers.Serializer[Table]):
    weeks_counted = serializers.IntegerField()
    players = PickEmStandingSerializer(many=True, source="rows")


class PickEmTable(ApiView):
    @operation("seasons_pick_em", "Read the pick'em table", gives=PickEmTableSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(PickEmTableSerializer(pick_em_table(pick_em_season(request.user, pk))).data)


class PickEmWrestlerSerializer(serializers.Serializer[Entrant]):
    id = serializers.IntegerField(source="wrestler_id")
    name = serializers.CharField()


class PickEmSideSerializer(serializers.Serializer[Side]):
    wrestlers = PickEmWrestlerSerializer(many=True, source="entrants")
    backers = NamedSerializer(many=True, help_text="Until the lock, nobody but the caller.")
    won = serializers.BooleanField(help_text="False until the result is published.")


class PickEmMatchSerializer(serializers.Serializer[Split]):
    id = serializers.IntegerField(source="match.pk")
    sides = PickEmSideSerializer(many=True)


class PickEmWeekSerializer(serializers.Serializer[Any]):
    open = serializers.BooleanField(help_text="Whether picks can be made now.")
    closes_at = Instant(allow_null=True, help_text="The sheet deadline. Staff may lock it sooner.")
    matches = PickEmMatchSerializer(many=True)


class PickEmWeek(ApiView):
    @operation(
        "shows_pick_em",
        "Read a week's matches to pick, and who picked whom",
        gives=PickEmWeekSerializer,
    )
    def get(self, request: Request, pk: int) -> Response:
        show = pick_em_week(request.user, pk)
        week = {
            "open": not why_picks_are_closed(show),
            "closes_at": show.sheet_deadline,
            "matches": splits_of(matches_to_pick(show), request.user),
        }
        return Response(PickEmWeekSerializer(week).data)


class PredictionSerializer(Body):
    match = Id()
    wrestler = Id(help_text="Anyone on the side that is to win.")


class PredictionsSerializer(Body):
    picks = Several(PredictionSerializer(), MAX_MATCHES)
    version = Version("picks")


def _picks_reply(player: Handler, show: Show) -> Response:
    picks = player.predictions.standing().filter(match__show=show).order_by("match__position")
    rows = picks.values_list("match", "entrant__wrestler")
    made = [{"match": match, "wrestler": pk} for match, pk in rows]
    return Response(PredictionsSerializer({"picks": made}).data)


class OwnPicks(ApiView):
    readers = Who.HANDLERS

    @operation("shows_picks", "Read your picks", gives=PredictionsSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return _picks_reply(self.actor, pick_em_week(self.actor, pk))

    @operation(
        "shows_make_picks",
        "Make your picks",
        takes=PredictionsSerializer,
        gives=PredictionsSerializer,
        examples={"Example": {"picks": [{"match": 1, "wrestler": 1}]}},
    )
    def put(self, request: Request, pk: int) -> Response:
        """They replace all of your picks for the show, until it locks."""
        show, sent = pick_em_week(self.actor, pk), self.read(PredictionsSerializer)["picks"]
        picks = {pick["match"]: pick["wrestler"] for pick in sent}
        if len(picks) < len(sent):
            raise Refusal("Pick each match once.", field="picks")
        with self.unchanged():
            make_picks(actor=self.actor, show=show, picks=picks)
        return _picks_reply(self.actor, show)
