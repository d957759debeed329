from django.urls import path

from league.market.api import bids, trades
from league.market.views import bidding, floor, trading

api_patterns = [
    path("seasons/<id:pk>/trades/", trades.TradeList.as_view(), name="api-trades"),
    path("teams/<id:pk>/trade/", trades.OfferTrade.as_view(), name="api-trade-offer"),
    path("trades/<id:pk>/", trades.TradeDetail.as_view(), name="api-trade"),
    path("trades/<id:pk>/answer/", trades.AnswerOffer.as_view(), name="api-trade-answer"),
    path("trades/<id:pk>/withdraw/", trades.WithdrawTrade.as_view(), name="api-trade-withdraw"),
    path("trades/<id:pk>/refer/", trades.ReferOffer.as_view(), name="api-trade-refer"),
    path("trades/<id:pk>/approve/", trades.ApproveTrade.as_view(), name="api-trade-approve"),
    path("trades/<id:pk>/veto/", trades.VetoTrade.as_view(), name="api-trade-veto"),
    path("seasons/<id:pk>/free-agents/", bids.FreeAgency.as_view(), name="api-free-agents"),
    path("seasons/<id:pk>/bid-rounds/", bids.BidRoundList.as_view(), name="api-bid-rounds"),
    path("bid-rounds/<id:pk>/extend/", bids.ExtendRound.as_view(), name="api-bid-round-extend"),
    path(
        "bid-rounds/<id:pk>/call-off/", bids.CallOffRound.as_view(), name="api-bid-round-call-off"
    ),
    path("bid-rounds/<id:pk>/bids/", bids.BidList.as_view(), name="api-bids"),
    path(
        "bid-rounds/<id:pk>/teams/<id:team_pk>/bids/<id:wrestler_pk>/",
        bids.BidDetail.as_view(),
        name="api-bid",
    ),
]

urlpatterns = [
    path("seasons/<id:pk>/market/", floor.market, name="market"),
    path("teams/<id:pk>/trade/", trading.offer, name="trade-offer"),
    path("trades/<id:pk>/accept/", trading.answer, {"accept": True}, name="trade-accept"),
    path("trades/<id:pk>/decline/", trading.answer, {"accept": False}, name="trade-decline"),
    path("trades/<id:pk>/withdraw/", trading.withdraw, name="trade-withdraw"),
    path("trades/<id:pk>/refer/", trading.refer, name="trade-refer"),
    path("trades/<id:pk>/approve/", trading.approve, name="trade-approve"),
    path("trades/<id:pk>/veto/", trading.veto, name="trade-veto"),
    path("seasons/<id:pk>/bid-rounds/open/", bidding.open_round, name="bid-round-open"),
    path("bid-rounds/<id:pk>/", bidding.bid_round, name="bid-round"),
    path("bid-rounds/<id:pk>/extend/", bidding.extend, name="bid-round-extend"),
    path("bid-rounds/<id:pk>/call-off/", bidding.call_off, name="bid-round-call-off"),
    path("bid-rounds/<id:pk>/teams/<id:team_pk>/bids/<id:wrestler_pk>/", bidding.bid, name="bid"),
    path(
        "bid-rounds/<id:pk>/teams/<id:team_pk>/bids/<id:wrestler_pk>/withdraw/",
        bidding.withdraw,
        name="bid-withdraw",
    ),
]
