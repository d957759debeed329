"""What the market adds to a captain's download of their own data."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Q

from league.booking.models import teams_captained_by
from league.market.models import Bid, Trade
from roster.accounts.models import Handler


def _trades(handler: Handler) -> Iterable[Mapping[str, Any]]:
    led = teams_captained_by(handler)
    return (
        {"season__name": trade.season.name, "terms": str(trade), "state": trade.state}
        for trade in Trade.objects.filter(Q(offered_by__in=led) | Q(offered_to__in=led)).in_full()
    )


def _bids(handler: Handler) -> Iterable[Mapping[str, Any]]:
    made = Bid.objects.filter(bidder=handler).order_by("made_at")
    return made.values("team__name", "wrestler__name", "amount", "release__name", "made_at", "why")


PARTS = {"trades": _trades, "bids": _bids}
