from django.urls import path

from league.pages.market import bidding, floor, trading

_BID = "bid-rounds/<id:pk>/teams/<id:team_pk>/bids/<id:wrestler_pk>/"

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
    path(_BID, bidding.bid, name="bid"),
    path(f"{_BID}withdraw/", bidding.withdraw, name="bid-withdraw"),
]
