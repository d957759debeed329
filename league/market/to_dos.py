"""Offers to answer, trades to decide, and a round to bid in."""

from collections.abc import Iterator

from league.booking.models import teams_captained_by
from league.market.actions.bids import why_doomed
from league.market.actions.rounds import open_round_of
from league.market.models import Trade
from league.market.terms import market_url
from legion.core.features import ToDo
from roster.accounts.models import Handler
from roster.seasons.models import Season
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
