"""The row that an address names. A rule that is off has no pages, but its history stays."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from league.market.models import BidRound, Trade
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season


def shows_trades(season: Season) -> bool:
    return season.has_trades or season.trades.public().exists()


def shows_bids(season: Season) -> bool:
    return season.has_bids or season.bid_rounds.exists()


def unless_off(rule: HouseRule, season: Season) -> Season:
    """For a page that changes something."""
    if not rule.is_on(season):
        raise Http404
    return season


def trade_at(viewer: object, pk: int) -> Trade:
    trade = get_object_or_404(Trade.objects.visible_to(viewer).in_full(), pk=pk)
    if not trade.agreed_at:
        unless_off(HouseRule.TRADES, trade.season)
    return trade


def round_at(pk: int) -> BidRound:
    return get_object_or_404(BidRound.objects.select_related("season"), pk=pk)
