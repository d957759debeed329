"""What the market adds to the league."""

from collections.abc import Iterator

from django.db.models import F, Q

from league.booking.models import teams_captained_by
from league.market.actions.bids import why_doomed
from league.market.actions.rounds import call_off, open_round_of, settle_if_due
from league.market.actions.trades import lapse_stale_trades
from league.market.models import Bid, BidRound, Trade
from league.market.terms import market_url
from legion.core.backup_policy import AS_THE_SITE_SHOWS, WHOLE
from legion.core.features import Feature, Rows, ToDo, season_link
from legion.core.signals import download_restored
from legion.core.timeline import Deadline
from matches.signals import show_locked, show_published
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.signals import handler_left, roster_changed, season_changed
from roster.teams.actions import free_agents
from roster.teams.models import Team


def to_dos(viewer: Handler, season: Season) -> list[ToDo]:
    led = list(teams_captained_by(viewer).filter(season=season))
    tasks = list(_trades(viewer, season, led)) if season.has_trades else []
    return [*tasks, *_bids(viewer, season, led)] if season.has_bids and led else tasks


def _trades(viewer: Handler, season: Season, led: list[Team]) -> Iterator[ToDo]:
    for trade in season.trades.visible_to(viewer).pending().in_full():
        url = trade.get_absolute_url()
        if trade.state == Trade.State.AGREED:
            if viewer.is_commissioner:
                yield ToDo(f"A trade is agreed: {trade}.", url, "Approve or veto")
        elif trade.offered_to in led and trade.offered_by not in led:
            yield ToDo(f"A trade is offered: {trade}.", url, "Answer")
        elif trade.is_referred and viewer.is_commissioner:
            yield ToDo(f"{trade.offered_to} has yet to answer an offer: {trade}.", url, "See it")


def _bids(viewer: Handler, season: Season, led: list[Team]) -> Iterator[ToDo]:
    running = open_round_of(season)
    if not (running and running.takes_bids):
        return
    url = f"{market_url(season)}#free-agents"
    own = list(running.bids.filter(bidder=viewer, team__in=led).in_full())
    for bid in why_doomed(own):
        text = f"Your bid for {bid.wrestler} can no longer win as it stands."
        yield ToDo(text, url, "Look at it", due=running.deadline)
    if not own and free_agents(season).exists():
        text = f"Round {running.number} of bids for free agents is open."
        yield ToDo(text, url, "Make a bid", due=running.deadline)


_LINK = season_link("Market", "market", "trade-", "bid")
_open_rounds = BidRound.objects.filter(state=BidRound.State.OPEN)


def _own_trades(handler: Handler) -> Rows:
    led = teams_captained_by(handler)
    return (
        {"season__name": trade.season.name, "terms": str(trade), "state": trade.state}
        for trade in Trade.objects.filter(Q(offered_by__in=led) | Q(offered_to__in=led)).in_full()
    )


def _own_bids(handler: Handler) -> Rows:
    made = Bid.objects.filter(bidder=handler).order_by("made_at")
    return made.values("team__name", "wrestler__name", "amount", "release__name", "made_at", "why")


def _call_off_rounds() -> None:
    """A download holds no sealed bid but its taker's own."""
    for bid_round in _open_rounds.all():
        call_off(None, bid_round, "The league was restored from a backup without its sealed bids.")


def _follow_the_roster() -> None:
    for season in Season.objects.filter(finished_at=None):
        lapse_stale_trades(season)


def _close_round(pk: int) -> None:
    settle_if_due(bid_round=BidRound.objects.get(pk=pk))


FEATURE = Feature(
    switches={HouseRule.TRADES: _LINK, HouseRule.BIDS: _LINK},
    to_dos=[to_dos],
    reactions=[
        show_locked.then(lambda show: lapse_stale_trades(show.season)),
        show_published.then(lambda show: lapse_stale_trades(show.season)),
        season_changed.then(lapse_stale_trades),
        roster_changed.then(_follow_the_roster),
        handler_left.then(lambda handler: Bid.objects.sealed().filter(bidder=handler).delete()),
        download_restored.then(_call_off_rounds),
    ],
    deadlines=[Deadline(_open_rounds, F("deadline"), _close_round)],
    personal_data={"trades": _own_trades, "bids": _own_bids},
    backup={
        "league.Bid": AS_THE_SITE_SHOWS,
        "league.BidRound": WHOLE,
        "league.Trade": AS_THE_SITE_SHOWS,
    },
    lost_in_download={HouseRule.TRADES: "private trade offers"},
)
