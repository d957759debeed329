"""Every change to a season's teams since they were made."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from league.market.models import Bid, Trade
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


@dataclass(frozen=True)
class Move:
    at: datetime
    wrestler: Wrestler
    left: Team | None
    """None, here and in `joined`, is free agency."""
    joined: Team | None
    how: str
    url: str = ""
    first_week: int | None = None


def moves_in(season: Season) -> list[Move]:
    """The latest first."""
    in_the_market = [*_trades(season), *_signings(season)]
    known = {(move.wrestler, move.at) for move in in_the_market}
    by_staff = [move for move in _from_line_ups(season) if (move.wrestler, move.at) not in known]
    return sorted([*in_the_market, *by_staff], key=lambda move: move.at, reverse=True)


def _trades(season: Season) -> Iterator[Move]:
    for trade in season.trades.filter(state=Trade.State.APPROVED).in_full():
        at, url = trade.closed_at or trade.offered_at, trade.get_absolute_url()
        for (left, leaving), joined in zip(trade.sides, reversed(trade.teams), strict=True):
            for wrestler in leaving:
                yield Move(at, wrestler, left, joined, "Traded", url, trade.first_week)


def _signings(season: Season) -> Iterator[Move]:
    for bid in Bid.objects.won().filter(round__season=season).in_full():
        at, url = bid.round.closed_at or bid.round.deadline, bid.round.get_absolute_url()
        week = bid.round.first_week
        yield Move(at, bid.wrestler, None, bid.team, f"Signed for {bid.amount}", url, week)
        if bid.release:
            yield Move(at, bid.release, bid.team, None, "Released", url, week)


def _from_line_ups(season: Season) -> Iterator[Move]:
    """A team's first member is its founding captain, and the rest came by a pick or a move."""
    founded = set()
    for place in season.memberships.select_related("team", "wrestler").order_by("pk"):
        if place.team in founded and place.pick is None:
            yield Move(place.joined_at, place.wrestler, None, place.team, "Signed by staff")
        if place.left_at:
            yield Move(place.left_at, place.wrestler, place.team, None, "Released by staff")
        founded.add(place.team)
