"""Trades. An offer is for its two captains until it is agreed, and then for everyone."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.market.actions import trades
from league.market.finding import shows_trades, trade_at, unless_off
from league.market.models import Trade
from legion.core.api.fields import Body, Flag, ReasonSerializer, Row, Several
from legion.core.api.lists import ChoiceFilter, FilterSet
from legion.core.api.views import ApiList, ApiView, Describing, Who, listing, operation
from legion.engine.bout import MAX_WRESTLERS
from matches.shows.api.fields import NamedSerializer
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


class TradeSerializer(serializers.Serializer[Trade]):
    id = serializers.IntegerField()
    season = serializers.IntegerField(source="season_id")
    offered_by = NamedSerializer()
    offered_to = NamedSerializer()
    giving = NamedSerializer(many=True, help_text="They would leave `offered_by`.")
    getting = NamedSerializer(many=True, help_text="They would leave `offered_to`.")
    state = serializers.ChoiceField(Trade.State.values)
    referred = serializers.BooleanField(
        source="is_referred", help_text="The commissioner may answer for the captain."
    )
    reason = serializers.CharField(help_text="Why it was vetoed or lapsed, or blank.")
    first_week = serializers.IntegerField(allow_null=True, help_text="Once it is approved.")
    offered_at = serializers.DateTimeField()
    agreed_at = serializers.DateTimeField(allow_null=True)
    closed_at = serializers.DateTimeField(allow_null=True)


class TradeFilter(FilterSet):
    state = ChoiceFilter(choices=[(state, state) for state in Trade.State.values])


@listing("seasons_trades", "List trades")
class TradeList(ApiList):
    """The latest first: those that were agreed, and the caller's own offers."""

    queryset = Trade.objects.in_full()
    serializer_class = TradeSerializer
    filterset_class = TradeFilter

    def get_queryset(self) -> QuerySet[Trade]:
        season = get_object_or_404(Season, pk=self.kwargs["pk"])
        if not shows_trades(season):
            raise Http404
        visible = super().get_queryset().filter(season=season)
        return visible if season.has_trades else visible.exclude(agreed_at=None)


class OfferSerializer(Body):
    giving = Several(Row(Wrestler.objects.all()), MAX_WRESTLERS, help_text="From this team.")
    getting = Several(Row(Wrestler.objects.all()), MAX_WRESTLERS, help_text="From one other.")


class OfferTrade(ApiView):
    @operation(
        "teams_offer_trade",
        "Offer a trade",
        takes=OfferSerializer,
        gives=TradeSerializer,
        status=201,
    )
    def post(self, request: Request, pk: int) -> Response:
        """For the team's captain, or the commissioner."""
        team = get_object_or_404(Team, pk=pk)
        unless_off(HouseRule.TRADES, team.season)
        trade = trades.offer_trade(actor=self.actor, team=team, **self.read(OfferSerializer))
        return Response(TradeSerializer(trade).data, 201)


class TradeDetail(ApiView):
    @operation("trades_read", "Read a trade", gives=TradeSerializer)
    def get(self, request: Request, pk: int) -> Response:
        return Response(TradeSerializer(trade_at(request.user, pk)).data)


def _step(name: str, summary: str, body: type[Body] | None = None) -> Describing:
    return operation(f"trades_{name}", summary, takes=body, gives=TradeSerializer)


class TradeStep(ApiView):
    def take(self, step: Callable[..., None], pk: int, body: type[Body] = Body) -> Response:
        trade = trade_at(self.actor, pk)
        step(actor=self.actor, trade=trade, **self.read(body))
        return Response(TradeSerializer(trade).data)


class TradeAnswerSerializer(Body):
    accept = Flag()


class AnswerOffer(TradeStep):
    @_step("answer", "Accept or decline an offer", TradeAnswerSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """For the captain of `offered_to`, or the commissioner if it is `referred`."""
        return self.take(trades.answer_offer, pk, TradeAnswerSerializer)


class WithdrawTrade(TradeStep):
    @_step("withdraw", "Withdraw a trade")
    def post(self, request: Request, pk: int) -> Response:
        """For the captain who offered it or, once it is agreed, for either."""
        return self.take(trades.withdraw_trade, pk)


class ReferOffer(TradeStep):
    @_step("refer", "Ask the commissioner to answer an offer")
    def post(self, request: Request, pk: int) -> Response:
        """For the captain who offered it, when the other is absent."""
        return self.take(trades.refer_offer, pk)


class ApproveTrade(TradeStep):
    writers = Who.COMMISSIONER

    @_step("approve", "Approve a trade")
    def post(self, request: Request, pk: int) -> Response:
        """It takes effect from the next unlocked show."""
        return self.take(trades.approve_trade, pk)


class VetoTrade(TradeStep):
    writers = Who.COMMISSIONER

    @_step("veto", "Veto a trade", ReasonSerializer)
    def post(self, request: Request, pk: int) -> Response:
        return self.take(trades.veto_trade, pk, ReasonSerializer)
