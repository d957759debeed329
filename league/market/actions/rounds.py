"""Rounds of sealed bids: opening one, and settling it or calling it off. None ever reopens."""

from datetime import datetime, timedelta

from django.utils import timezone

from league.booking.orders import captains_of
from league.draft.transfers import transfer
from league.market.actions.trades import lapse_stale_trades
from league.market.auction import settle
from league.market.budgets import purses_of
from league.market.models import Bid, BidRound
from league.market.terms import market_url, next_unlocked_show, why_teams_are_fixed
from legion.core.actions import action
from legion.core.clock import in_words
from legion.core.log import record
from legion.core.models import League
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_reason
from roster.accounts.models import Handler
from roster.permissions import has_interest, require_commissioner
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.teams.actions import free_agents, plays_for
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

State = BidRound.State
SHORTEST_ROUND = timedelta(hours=1)
LONGEST_ROUND = timedelta(days=60)
USUAL_ROUND = timedelta(days=3)
A_DAY = timedelta(days=1)


def open_round_of(season: Season) -> BidRound | None:
    return season.bid_rounds.filter(state=State.OPEN).first()


def suggested_deadline(season: Season) -> datetime:
    """A day before the next show locks, so that signings can be booked, if that leaves a day."""
    now, show = timezone.now(), next_unlocked_show(season)
    if show and show.sheet_deadline and 2 * A_DAY <= show.sheet_deadline - now <= LONGEST_ROUND:
        return show.sheet_deadline - A_DAY
    return (now + USUAL_ROUND).replace(minute=0, second=0, microsecond=0)


@action
def open_round(*, actor: Handler, season: Season, deadline: datetime) -> BidRound:
    require_commissioner(actor)
    HouseRule.BIDS.require(season)
    if running := open_round_of(season):
        if running.deadline == deadline:
            return running
        raise Refusal(f"Round {running.number} is still open. There is one round at a time.")
    if why := why_teams_are_fixed(season):
        raise Refusal(why)
    _check_deadline(deadline)
    bid_round = season.bid_rounds.create(number=season.bid_rounds.count() + 1, deadline=deadline)
    _announce(actor, bid_round, "opened")
    return bid_round


@action
def extend_round(*, actor: Handler, bid_round: BidRound, deadline: datetime) -> None:
    """Never earlier, or a commissioner who plays could bid and then shut the others out."""
    require_commissioner(actor)
    HouseRule.BIDS.require(bid_round.season)
    _require_running(bid_round)
    if deadline == bid_round.deadline:
        return
    if deadline < bid_round.deadline:
        raise Refusal("A deadline can only be put back, not brought forward.", field="deadline")
    _check_deadline(deadline)
    bid_round.deadline = deadline
    bid_round.save()
    _announce(actor, bid_round, "extended")


@action
def call_off_round(*, actor: Handler, bid_round: BidRound, reason: str) -> None:
    require_commissioner(actor)
    if bid_round.state != State.CALLED_OFF:
        _require_running(bid_round)
        call_off(actor, bid_round, checked_reason(reason))


def call_off(actor: Handler | None, bid_round: BidRound, reason: str) -> None:
    """A step. Nothing is spent, and the bids stay sealed for good."""
    bid_round.state, bid_round.closed_at = State.CALLED_OFF, timezone.now()
    bid_round.reason = reason
    bid_round.save()
    _log(actor, bid_round, f"called off {bid_round}")
    notify(
        captains_of(bid_round.season.teams.all()),
        f"Round {bid_round.number} of bids is called off, and nothing was spent",
        body=reason,
        link=bid_round.get_absolute_url(),
    )


@action
def settle_if_due(*, bid_round: BidRound) -> None:
    """It looks again, since the round may have been settled or extended while it waited."""
    if bid_round.state != State.OPEN or bid_round.takes_bids:
        return
    season = bid_round.season
    why = why_teams_are_fixed(season) if season.has_bids else "Sealed bids were turned off."
    if why:
        call_off(None, bid_round, why)
        return
    show, now = next_unlocked_show(season), timezone.now()
    won = _open_bids(bid_round)
    bid_round.state, bid_round.closed_at = State.SETTLED, now
    bid_round.first_week = show.week if show else None
    bid_round.save()
    moves: dict[Wrestler, Team | None] = {bid.release: None for bid in won if bid.release}
    transfer(season, moves | {bid.wrestler: bid.team for bid in won}, now)
    _tell_of_signings(bid_round, won)
    lapse_stale_trades(season)


def _open_bids(bid_round: BidRound) -> list[Bid]:
    """Writes each bid's verdict, and returns those that won."""
    season = bid_round.season
    bids = list(bid_round.bids.in_full().order_by("made_at", "wrestler"))
    captains = season.memberships.current().filter(is_captain=True)
    leaders = set(captains.values_list("team", "wrestler__handler"))
    tenders = [bid.as_tender(is_captains=(bid.team_id, bid.bidder_id) in leaders) for bid in bids]
    buyers = [purse.buyer for purse in purses_of(season)]
    free = set(free_agents(season).values_list("name", flat=True))
    for turn, verdict in enumerate(settle(tenders, buyers, free), start=1):
        bid = bids[verdict.position]
        bid.turn, bid.has_won, bid.why = turn, verdict.has_won, verdict.why
    Bid.objects.bulk_update(bids, ["turn", "has_won", "why"])
    bid_round.tie_order = [buyer.name for buyer in buyers]
    return list(bid_round.bids.won().in_full())


def _tell_of_signings(bid_round: BidRound, won: list[Bid]) -> None:
    link, starts = bid_round.get_absolute_url(), f"It counts from week {bid_round.first_week}."
    signings = [f"{bid.team} signed {bid.wrestler} for {bid.amount}" for bid in won]
    outcome = "; ".join(signings) or "nobody was signed"
    _log(None, bid_round, f"settled {bid_round}: {outcome}")
    captains = captains_of(bid_round.season.teams.all())
    notify(captains, f"Round {bid_round.number} of bids is settled", body=outcome, link=link)
    for bid, signing in zip(won, signings, strict=True):
        notify([bid.wrestler.handler], signing, body=starts, link=link)
        if bid.release:
            news = f"{bid.team} released {bid.release}, who is now a free agent"
            notify([bid.release.handler], news, body=starts, link=link)


def _check_deadline(deadline: datetime) -> None:
    if not SHORTEST_ROUND <= deadline - timezone.now() <= LONGEST_ROUND:
        words = f"The deadline must be from an hour to {LONGEST_ROUND.days} days away."
        raise Refusal(words, field="deadline")


def _require_running(bid_round: BidRound) -> None:
    if not bid_round.takes_bids:
        raise Refusal(f"Round {bid_round.number} is closed for good. Open another instead.")


def _announce(actor: Handler, bid_round: BidRound, verb: str) -> None:
    until = in_words(bid_round.deadline, League.current().zone)
    _log(actor, bid_round, f"{verb} {bid_round}, until {until}")
    notify(
        (one for one in captains_of(bid_round.season.teams.all()) if one != actor),
        f"You can bid for free agents until {until}",
        link=market_url(bid_round.season),
        stale_at=bid_round.deadline,
    )


def _log(actor: Handler | None, bid_round: BidRound, summary: str) -> None:
    season, link = bid_round.season, bid_round.get_absolute_url()
    own_interest = plays_for(actor, season.teams.all()) or has_interest(actor, free_agents(season))
    record(actor, summary, reason=bid_round.reason, link=link, own_interest=own_interest)
