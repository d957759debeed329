"""Trades: one captain offers, the other accepts, and the commissioner approves."""

from collections.abc import Collection, Sequence

from django.db.models import Q
from django.utils import timezone

from league.booking.orders import captains_of
from league.draft.transfers import transfer
from league.market.models import Trade
from league.market.terms import Squads, market_url, next_unlocked_show
from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_reason
from legion.core.throttle import RateLimit
from roster.accounts.models import Handler
from roster.permissions import require_commissioner
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.teams.actions import (
    captains_handler,
    is_captain,
    plays_for,
    require_captain,
    require_open,
)
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

State = Trade.State
MAX_PENDING_OFFERS = 10
OFFERS = RateLimit("trade offers", most=30, minutes=60)


@action
def offer_trade(
    *, actor: Handler, team: Team, giving: Collection[Wrestler], getting: Collection[Wrestler]
) -> Trade:
    """To the team that `getting` are on. The same offer again is the same trade."""
    require_captain(actor, team)
    HouseRule.TRADES.require(team.season)
    ours, theirs = set(giving), set(getting)
    other = _checked_partner(team, ours, theirs)
    pending = team.season.trades.visible_to(actor).pending().filter(offered_by=team).in_full()
    for trade in pending:
        if (set(trade.giving.all()), set(trade.getting.all())) == (ours, theirs):
            return trade
    if len(pending) >= MAX_PENDING_OFFERS:
        raise Refusal(f"A team can have {MAX_PENDING_OFFERS} offers out. Withdraw one first.")
    OFFERS.spend(str(actor.pk))
    trade = team.season.trades.create(offered_by=team, offered_to=other, size=len(ours))
    trade.giving.set(ours)
    trade.getting.set(theirs)
    _tell_captains(actor, trade, f"A trade is offered: {trade}")
    _log_standing_in(actor, trade, team, "made a trade offer")
    if not is_captain(actor, team) or captains_handler(other) in (None, actor):
        _refer(actor, trade)
    return trade


def _checked_partner(team: Team, giving: set[Wrestler], getting: set[Wrestler]) -> Team:
    squads = Squads(team.season)
    if squads.why_closed:
        raise Refusal(squads.why_closed)
    if not giving or len(giving) != len(getting):
        raise Refusal(
            "Teams stay full, so choose the same number each way, and at least one. "
            f"This is {len(giving)} for {len(getting)}."
        )
    other, *more = {squads.team_of(wrestler) for wrestler in getting}
    if more or other is None or other == team:
        raise Refusal("Those that you ask for must all be on one other team.")
    if faults := [*squads.faults(team, giving), *squads.faults(other, getting)]:
        raise Refusal(*faults)
    return other


@action
def refer_offer(*, actor: Handler, trade: Trade) -> None:
    """Show the commissioner an offer, so that they can answer for a captain who is absent."""
    _require_party(actor, trade, [trade.offered_by])
    if trade.state != State.OFFERED:
        raise _too_late(trade)
    if not trade.is_referred:
        _refer(actor, trade)
        _tell_captains(actor, trade, f"The commissioner has been asked to answer an offer: {trade}")


def _refer(actor: Handler, trade: Trade) -> None:
    trade.is_referred = True
    trade.save()
    notify(
        Handler.objects.commissioners().exclude(pk=actor.pk),
        f"You may answer an offer for {trade.offered_to}: {trade}",
        link=trade.get_absolute_url(),
    )


@action
def answer_offer(*, actor: Handler, trade: Trade, accept: bool) -> None:
    """Accepting makes the trade public, and sends it to the commissioner."""
    _require_party(actor, trade, [trade.offered_to])
    if trade.state == (State.AGREED if accept else State.DECLINED):
        return
    if trade.state != State.OFFERED:
        raise _too_late(trade)
    if not accept:
        _close(actor, trade, State.DECLINED)
        _log_standing_in(actor, trade, trade.offered_to, "declined a trade offer")
        return
    if is_captain(actor, trade.offered_by) and not actor.is_commissioner:
        raise Refusal("You lead both teams, so the commissioner must answer this offer.")
    _require_possible(trade)
    _require_unpromised(trade)
    trade.state, trade.agreed_at = State.AGREED, timezone.now()
    trade.save()
    _log_standing_in(actor, trade, trade.offered_to, f"accepted the trade of {trade}")
    told = [*_everyone_in(trade), *Handler.objects.commissioners()]
    notify(
        (one for one in told if one != actor),
        f"A trade is agreed, and awaits the commissioner: {trade}",
        link=trade.get_absolute_url(),
    )


@action
def withdraw_trade(*, actor: Handler, trade: Trade) -> None:
    """By the captain who offered it or, once it is agreed, by either."""
    sides = trade.teams if trade.agreed_at else [trade.offered_by]
    _require_party(actor, trade, sides)
    if trade.state == State.WITHDRAWN:
        return
    if trade.closed_at:
        raise _too_late(trade)
    _close(actor, trade, State.WITHDRAWN)
    if not trade.agreed_at:
        _log_standing_in(actor, trade, trade.offered_by, "withdrew a trade offer")
        return
    led = next((team for team in sides if is_captain(actor, team)), None)
    _log(actor, trade, f"withdrew the trade of {trade}, for {led or 'its captains'}")


@action
def approve_trade(*, actor: Handler, trade: Trade) -> None:
    """It takes effect from the next unlocked show."""
    if not _awaits_verdict(actor, trade, State.APPROVED):
        return
    _require_possible(trade)
    show = next_unlocked_show(trade.season)
    trade.first_week = show.week if show else None
    _close(actor, trade, State.APPROVED)
    moves = dict.fromkeys(trade.giving.all(), trade.offered_to)
    moves |= dict.fromkeys(trade.getting.all(), trade.offered_by)
    transfer(trade.season, moves, trade.closed_at or timezone.now())
    _log(actor, trade, f"approved the trade of {trade}, from week {trade.first_week}")
    lapse_stale_trades(trade.season)


@action
def veto_trade(*, actor: Handler, trade: Trade, reason: str) -> None:
    if _awaits_verdict(actor, trade, State.VETOED):
        _close(actor, trade, State.VETOED, checked_reason(reason))
        _log(actor, trade, f"vetoed the trade of {trade}")


def lapse_stale_trades(season: Season) -> None:
    """A step. While the rule is off, or the season is finished, they are left as they are."""
    is_live = season.has_trades and not season.finished_at
    if is_live and (pending := list(season.trades.pending().in_full())):
        squads = Squads(season)
        for trade in pending:
            if why := squads.obstacle_to(trade):
                _close(None, trade, State.LAPSED, why)


def _require_party(actor: Handler, trade: Trade, teams: Sequence[Team]) -> None:
    may_stand_in = actor.is_commissioner and (trade.is_referred or trade.agreed_at)
    if not (may_stand_in or any(is_captain(actor, team) for team in teams)):
        raise NotAllowed(f"Only the captain of {' or '.join(map(str, teams))} can do that.")
    HouseRule.TRADES.require(trade.season)
    require_open(trade.season)


def _awaits_verdict(actor: Handler, trade: Trade, verdict: Trade.State) -> bool:
    """False if it has had this one already."""
    require_commissioner(actor)
    HouseRule.TRADES.require(trade.season)
    require_open(trade.season)
    if trade.state == State.OFFERED:
        raise Refusal("The captains haven't agreed this trade yet.")
    if trade.state not in (State.AGREED, verdict):
        raise _too_late(trade)
    return trade.state == State.AGREED


def _require_possible(trade: Trade) -> None:
    if obstacle := Squads(trade.season).obstacle_to(trade):
        raise Refusal("This trade can no longer be made.", obstacle)


def _require_unpromised(trade: Trade) -> None:
    named = Q(giving__in=trade.wrestlers) | Q(getting__in=trade.wrestlers)
    if rival := trade.season.trades.filter(named, state=State.AGREED).first():
        promised = next(one for one in trade.wrestlers if one in rival.wrestlers)
        raise Refusal(f"{promised} is in another trade that awaits the commissioner: {rival}.")


def _too_late(trade: Trade) -> Refusal:
    happened = "lapsed" if trade.state == State.LAPSED else f"been {trade.state}"
    return Refusal(f"This trade has {happened} already. {trade.reason}".strip())


def _close(actor: Handler | None, trade: Trade, state: Trade.State, reason: str = "") -> None:
    trade.state, trade.reason, trade.closed_at = state, reason, timezone.now()
    trade.save()
    told = _everyone_in(trade) if trade.agreed_at else captains_of(trade.teams)
    notify(
        (one for one in told if one != actor),
        f"Trade {state.value}: {trade}",
        body=f"It counts from week {trade.first_week}." if trade.first_week else reason,
        link=trade.get_absolute_url(),
    )


def _everyone_in(trade: Trade) -> list[Handler | None]:
    return [*captains_of(trade.teams), *(wrestler.handler for wrestler in trade.wrestlers)]


def _tell_captains(actor: Handler, trade: Trade, news: str) -> None:
    others = (captain for captain in captains_of(trade.teams) if captain != actor)
    notify(others, news, link=trade.get_absolute_url())


def _log_standing_in(actor: Handler, trade: Trade, team: Team, did: str) -> None:
    """While the offer is private, `did` must not give its terms."""
    if not is_captain(actor, team):
        _log(actor, trade, f"{did} on behalf of {team}")


def _log(actor: Handler, trade: Trade, summary: str) -> None:
    own_interest = actor.is_staff and plays_for(actor, trade.teams)
    link = market_url(trade.season)
    record(actor, summary, reason=trade.reason, link=link, own_interest=own_interest)
