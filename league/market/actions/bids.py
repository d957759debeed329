"""A captain's sealed bids. Nothing here logs or notifies, since either would give one away."""

from collections.abc import Sequence

from league.market.auction import settle
from league.market.budgets import purse_of, purses_of
from league.market.models import Bid, BidRound
from legion.core.actions import action
from legion.core.refusals import NotAllowed, Refusal
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.teams.actions import free_agents, is_captain, require_open
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler

MAX_BIDS = 20


def require_bidder(actor: Handler, team: Team) -> None:
    """The commissioner can't stand in here, since they would then know the bid."""
    if not is_captain(actor, team):
        raise NotAllowed(f"Only the captain of {team} can bid for it.")


@action
def place_bid(
    *,
    actor: Handler,
    bid_round: BidRound,
    team: Team,
    wrestler: Wrestler,
    amount: int,
    release: Wrestler | None = None,
) -> Bid:
    """Make a bid, or change it. Each must be within the budget; together they needn't be."""
    _require_bidding(actor, bid_round, team)
    if not free_agents(team.season).filter(pk=wrestler.pk).exists():
        raise Refusal(f"{wrestler} isn't a free agent.")
    buyer = purse_of(team).buyer
    if amount < 1:
        raise Refusal("The lowest bid is 1.", field="amount")
    if amount > buyer.budget:
        raise Refusal(f"{team} has {buyer.budget} left to spend.", field="amount")
    if release is None and buyer.empty_places < 1:
        raise Refusal(f"{team} is full, so say whom you would release.", field="release")
    if release and release.name not in buyer.releasable:
        raise Refusal(f"Release one of {team}, other than its captain.", field="release")
    own = bid_round.bids.filter(team=team, bidder=actor)
    if own.exclude(wrestler=wrestler).count() >= MAX_BIDS:
        raise Refusal(f"A captain can make {MAX_BIDS} bids in a round. Withdraw one first.")
    bid, _ = bid_round.bids.update_or_create(
        team=team, bidder=actor, wrestler=wrestler, defaults={"amount": amount, "release": release}
    )
    return bid


@action
def withdraw_bid(*, actor: Handler, bid_round: BidRound, team: Team, wrestler: Wrestler) -> None:
    _require_bidding(actor, bid_round, team)
    bid_round.bids.filter(team=team, bidder=actor, wrestler=wrestler).delete()


def why_doomed(bids: Sequence[Bid]) -> dict[Bid, str]:
    """Of a captain's own bids, those that would now lose even unopposed, as after a trade."""
    if not bids:
        return {}
    season = bids[0].team.season
    buyers = [purse.buyer for purse in purses_of(season)]
    free = set(free_agents(season).values_list("name", flat=True))
    doomed = {}
    for bid in bids:
        (verdict,) = settle([bid.as_tender()], buyers, free)
        if not verdict.has_won:
            doomed[bid] = verdict.why
    return doomed


def _require_bidding(actor: Handler, bid_round: BidRound, team: Team) -> None:
    require_bidder(actor, team)
    HouseRule.BIDS.require(bid_round.season)
    require_open(bid_round.season)
    if team.season != bid_round.season:
        raise Refusal(f"{team} isn't a team of {bid_round.season}.")
    if not bid_round.takes_bids:
        raise Refusal(f"Round {bid_round.number} is closed, so its bids can't be changed.")
