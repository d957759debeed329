"""Free agents, and rounds of sealed bids for them."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.market.actions import bids, rounds
from league.market.budgets import Purse, purses_of
from league.market.finding import round_at, shows_bids, unless_off
from league.market.models import Bid, BidRound
from legion.core.api.fields import Body, ReasonSerializer, Row, Version, Whole
from legion.core.api.views import ApiList, ApiView, Who, first_shown, listing, operation
from legion.core.numbers import MAX_ID
from matches.shows.api.fields import Instant, NamedSerializer
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.teams.actions import free_agents
from roster.wrestlers.models import Wrestler


def _season_with_bids(pk: int) -> Season:
    season = get_object_or_404(Season, pk=pk)
    if not shows_bids(season):
        raise Http404
    return season


class PurseSerializer(serializers.Serializer[Purse]):
    team = NamedSerializer()
    spent = serializers.IntegerField(help_text="In settled rounds.")
    left = serializers.IntegerField()


class FreeAgencySerializer(serializers.Serializer[Any]):
    budget = serializers.IntegerField(help_text="What each team has for the season.")
    teams = PurseSerializer(many=True, help_text="From the one that would win every tie.")
    free_agents = NamedSerializer(many=True)


class FreeAgency(ApiView):
    @operation(
        "seasons_free_agents",
        "Read the free agents and the teams' budgets",
        gives=FreeAgencySerializer,
    )
    def get(self, request: Request, pk: int) -> Response:
        season = _season_with_bids(pk)
        pool = [] if season.finished_at else free_agents(season).only("name")
        market = {"budget": season.bid_budget, "teams": purses_of(season), "free_agents": pool}
        return Response(FreeAgencySerializer(market).data)


class BidRoundSerializer(serializers.Serializer[BidRound]):
    id = serializers.IntegerField()
    season = serializers.IntegerField(source="season_id")
    number = serializers.IntegerField()
    deadline = serializers.DateTimeField()
    state = serializers.ChoiceField(BidRound.State.values)
    reason = serializers.CharField(help_text="Why it was called off, or blank.")
    first_week = serializers.IntegerField(allow_null=True, help_text="Of its signings.")
    tie_order = serializers.ListField(
        child=serializers.CharField(), help_text="Once settled: from the team that won every tie."
    )


class BidDeadlineSerializer(Body):
    deadline = Instant()


@listing("seasons_bid_rounds", "List rounds of bids")
class BidRoundList(ApiList):
    """The latest first."""

    writers = Who.COMMISSIONER
    queryset = BidRound.objects.all()
    serializer_class = BidRoundSerializer

    def get_queryset(self) -> QuerySet[BidRound]:
        return super().get_queryset().filter(season=_season_with_bids(self.kwargs["pk"]))

    @operation(
        "seasons_open_bid_round",
        "Open a round of bids",
        takes=BidDeadlineSerializer,
        gives=BidRoundSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> Response:
        season = unless_off(HouseRule.BIDS, get_object_or_404(Season, pk=pk))
        sent = self.read(BidDeadlineSerializer)
        bid_round = rounds.open_round(actor=self.actor, season=season, **sent)
        return Response(BidRoundSerializer(bid_round).data, 201)


class ExtendRound(ApiView):
    writers = Who.COMMISSIONER

    @operation(
        "bid_rounds_extend",
        "Put back a round's deadline",
        takes=BidDeadlineSerializer,
        gives=BidRoundSerializer,
    )
    def post(self, request: Request, pk: int) -> Response:
        """Until it passes."""
        bid_round, sent = round_at(pk), self.read(BidDeadlineSerializer)
        rounds.extend_round(actor=self.actor, bid_round=bid_round, **sent)
        return Response(BidRoundSerializer(bid_round).data)


class CallOffRound(ApiView):
    writers = Who.COMMISSIONER

    @operation(
        "bid_rounds_call_off", "Call off a round", takes=ReasonSerializer, gives=BidRoundSerializer
    )
    def post(self, request: Request, pk: int) -> Response:
        """Until its deadline. Its bids stay sealed for good."""
        bid_round, sent = round_at(pk), self.read(ReasonSerializer)
        rounds.call_off_round(actor=self.actor, bid_round=bid_round, **sent)
        return Response(BidRoundSerializer(bid_round).data)


class BidSerializer(serializers.Serializer[Bid]):
    team = NamedSerializer()
    wrestler = NamedSerializer()
    amount = serializers.IntegerField()
    release = NamedSerializer(allow_null=True)
    won = serializers.BooleanField(source="has_won", allow_null=True, help_text="Once settled.")
    why = serializers.CharField(help_text="Why it won or lost, or blank.")
    version = Version("amount", "release")


@listing("bid_rounds_bids", "List bids")
class BidList(ApiList):
    """The caller's own until the round is settled. Then all, in the order that they were opened."""

    queryset = Bid.objects.in_full()
    serializer_class = BidSerializer

    def get_queryset(self) -> QuerySet[Bid]:
        return super().get_queryset().filter(round=round_at(self.kwargs["pk"]))


class NewBidSerializer(Body):
    amount = Whole(1, MAX_ID, help_text="At most what the team has left.")
    release = Row(
        Wrestler.objects.all(),
        allow_null=True,
        default=None,
        help_text="Who leaves if it wins. Null fills an empty place.",
    )
    version = Version()


class BidDetail(ApiView):
    """For the team's captain alone, until the deadline."""

    def lot(self, pk: int, team_pk: int, wrestler_pk: int) -> dict[str, Any]:
        bid_round = round_at(pk)
        return {
            "bid_round": bid_round,
            "team": get_object_or_404(bid_round.season.teams, pk=team_pk),
            "wrestler": get_object_or_404(Wrestler, pk=wrestler_pk),
        }

    @operation(
        "bid_rounds_bid", "Make or change a sealed bid", takes=NewBidSerializer, gives=BidSerializer
    )
    def put(self, request: Request, **address: int) -> Response:
        lot = self.lot(**address)
        own = Bid.objects.visible_to(self.actor).filter(
            round=lot["bid_round"], team=lot["team"], wrestler=lot["wrestler"]
        )
        sent = self.read(NewBidSerializer)
        with self.unchanged(reading=lambda: first_shown(BidSerializer, own)):
            bid = bids.place_bid(actor=self.actor, **lot, **sent)
        return Response(BidSerializer(bid).data)

    @operation("bid_rounds_withdraw_bid", "Withdraw a bid")
    def delete(self, request: Request, **address: int) -> Response:
        bids.withdraw_bid(actor=self.actor, **self.lot(**address))
        return Response(status=204)
