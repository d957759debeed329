"""What happens in the market with nobody clicking."""

from datetime import datetime

from django.utils import timezone

from league.market.rounds import call_off, settle_if_due
from league.market.trades import lapse_stale_trades, stale_trades
from league.models.market import BidRound
from matches.clock import keep_time
from roster.models import Season


def settle_due_rounds(before: datetime | None = None) -> None:
    """For the sweep, ahead of `keep_time`.

    After downtime, the shows that fell due before a round's deadline go first and the rest wait,
    so that it meets the standings and the locks that it would have met. `before` stops short
    of an instant, for something else that fell due then.
    """
    due = BidRound.objects.filter(state=BidRound.State.OPEN, deadline__lte=timezone.now())
    for bid_round in due.order_by("deadline"):
        if before and bid_round.deadline >= before:
            break
        try:
            keep_time(before=bid_round.deadline)
        finally:
            settle_if_due(bid_round=bid_round)


def lapse_trades() -> None:
    """For the sweep: the deadline has passed, or staff have changed a line-up."""
    for season in Season.objects.filter(has_trades=True, finished_at=None):
        if stale_trades(season):
            lapse_stale_trades(season=season)


def call_off_rounds_without_their_bids() -> None:
    """A step of restoring a download, which holds no sealed bid but its taker's own."""
    for bid_round in BidRound.objects.filter(state=BidRound.State.OPEN):
        call_off(None, bid_round, "The league was restored from a backup without its sealed bids.")
