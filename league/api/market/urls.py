from django.urls import path

from league.api.market import bids, trades

urlpatterns = [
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
