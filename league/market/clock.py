"""What happens in the market with nobody clicking."""

from django.db.models import F

from league.market.models import BidRound
from league.market.rounds import call_off, settle_if_due
from league.market.trades import lapse_stale_trades, stale_trades
from legion.core.timeline import Deadline
from roster.seasons.models import Season

BIDDING_CLOSES = Deadline(
    BidRound.objects.filter(state=BidRound.State.OPEN),
    F("deadline"),
    lambda pk: settle_if_due(bid_round=BidRound.objects.get(pk=pk)),
)


def lapse_trades() -> None:
    """For the sweep: the deadline has passed, or staff have changed a line-up."""
    for season in Season.objects.filter(has_trades=True, finished_at=None):
        if stale_trades(season):
            lapse_stale_trades(season=season)


def call_off_rounds_without_their_bids() -> None:
    """A step of restoring a download, which holds no sealed bid but its taker's own."""
    for bid_round in BidRound.objects.filter(state=BidRound.State.OPEN):
        call_off(None, bid_round, "The league was restored from a backup without its sealed bids.")
