"""The market's public page: deals, rounds, budgets, free agents and the season's moves."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.booking.models import teams_captained_by
from league.market.actions.bids import why_doomed
from league.market.budgets import purses_of
from league.market.finding import shows_bids, shows_trades
from league.market.models import Bid, BidRound, Trade
from league.market.moves import moves_in
from league.market.terms import Squads, last_trade_week, why_teams_are_fixed
from league.standings.statistics import WRESTLER, Record, counted_scores, records_by
from roster.accounts.models import Handler
from roster.seasons.models import Season
from roster.teams.actions import free_agents
from roster.teams.models import Team


@dataclass(frozen=True)
class Visitor:
    teams: list[Team]
    """Those that they captain."""
    is_commissioner: bool


@dataclass(frozen=True)
class Deal:
    """A trade, and what this visitor can do about it."""

    trade: Trade
    obstacle: str = ""
    on_both_sides: tuple[str, ...] = ()
    may_answer: bool = False
    stands_in: bool = False
    may_withdraw: bool = False
    may_refer: bool = False
    may_decide: bool = False


@require_safe
def market(request: HttpRequest, pk: int) -> HttpResponse:
    season, viewer = get_object_or_404(Season, pk=pk), request.user
    has_trades, has_bids = shows_trades(season), shows_bids(season)
    if not (has_trades or has_bids):
        raise Http404
    visitor = Visitor([], is_commissioner=False)
    if isinstance(viewer, Handler) and not season.finished_at:
        led = teams_captained_by(viewer).filter(season=season)
        visitor = Visitor(list(led), viewer.is_commissioner)
    context = {
        "season": season,
        "visitor": visitor,
        "moves": moves_in(season),
        "trading": _trading(season, viewer, visitor) if has_trades else None,
        "bidding": _bidding(season, viewer, visitor) if has_bids else None,
    }
    return render(request, "market/market.html", context)


def _trading(season: Season, viewer: object, visitor: Visitor) -> dict[str, Any]:
    squads = Squads(season)
    trades = season.trades.visible_to(viewer) if season.has_trades else season.trades.public()
    listed = list(trades.exclude(state=Trade.State.APPROVED).in_full())
    is_open = season.has_trades and not squads.why_closed
    others = season.teams.exclude(pk__in=[team.pk for team in visitor.teams])
    return {
        "is_open": is_open,
        "why_closed": squads.why_closed or "Trades have been turned off.",
        "last_week": last_trade_week(season),
        "last_show": season.shows.filter(week=last_trade_week(season)).first(),
        "deals": [_deal(trade, squads, visitor) for trade in listed if not trade.closed_at],
        "fallen": [trade for trade in listed if trade.closed_at],
        "done": list(trades.filter(state=Trade.State.APPROVED).in_full()),
        "stand_in_for": list(others) if is_open and visitor.is_commissioner else [],
    }


def _deal(trade: Trade, squads: Squads, visitor: Visitor) -> Deal:
    if not trade.season.has_trades:
        return Deal(trade, "It is on hold while trades are turned off.")
    obstacle, is_agreed = squads.obstacle_to(trade), trade.state == Trade.State.AGREED
    made_it, was_asked = (team in visitor.teams for team in trade.teams)
    is_referee = visitor.is_commissioner and trade.is_referred and not is_agreed
    return Deal(
        trade,
        obstacle,
        tuple(squads.on_both_sides(trade)),
        may_answer=not (is_agreed or obstacle) and (is_referee or (was_asked and not made_it)),
        stands_in=is_referee and not was_asked,
        may_withdraw=made_it or (was_asked if is_agreed else is_referee and not was_asked),
        may_refer=made_it and not (is_agreed or obstacle or trade.is_referred),
        may_decide=visitor.is_commissioner and is_agreed and not obstacle,
    )


def _bidding(season: Season, viewer: object, visitor: Visitor) -> dict[str, Any]:
    signings = Count("bids", filter=Q(bids__has_won=True))
    rounds = list(season.bid_rounds.annotate(signings=signings).order_by("-number"))
    running = next((one for one in rounds if one.state == BidRound.State.OPEN), None)
    takes_bids = bool(season.has_bids and running and running.takes_bids)
    sealed = Bid.objects.visible_to(viewer).filter(round=running, team__in=visitor.teams)
    own_bids = list(sealed.in_full()) if running else []
    doomed = why_doomed(own_bids) if takes_bids else {}
    bid_for = {(bid.team, bid.wrestler) for bid in own_bids}
    bidders = visitor.teams if takes_bids else []
    records = records_by(WRESTLER, counted_scores(season))
    # Today's free agents have nothing to do with a season that is over.
    pool = [] if season.finished_at else free_agents(season).order_by("-hp", "name_key")
    why_closed = why_teams_are_fixed(season) if season.has_bids else "Bids have been turned off."
    return {
        "running": running,
        "takes_bids": takes_bids,
        "why_closed": why_closed,
        "past": [one for one in rounds if one != running],
        "purses": purses_of(season),
        "own_bids": [(bid, doomed.get(bid)) for bid in own_bids],
        "pool": [
            (one, records.get(one.pk, Record()), [(t, (t, one) in bid_for) for t in bidders])
            for one in pool
        ],
    }
