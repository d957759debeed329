"""Which sealed bids win, and why. Plain Python, with no database.

Teams and wrestlers go by their names, which are unique.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Buyer:
    """A team, as the round finds it."""

    name: str
    rank: int
    """Its place in the standings, which level teams share."""
    draft_place: int
    budget: int
    """What it has left."""
    empty_places: int
    releasable: frozenset[str]


@dataclass(frozen=True)
class Tender:
    team: str
    wrestler: str
    amount: int
    release: str | None = None
    is_captains: bool = True
    """Whether its maker still leads the team."""


@dataclass(frozen=True)
class Verdict:
    position: int
    """Of its tender, among those that were handed in."""
    has_won: bool
    why: str


def in_tie_order(buyers: Collection[Buyer]) -> list[Buyer]:
    """From the team that wins every tie: lowest in the standings, then last in the draft order."""
    return sorted(buyers, key=lambda buyer: (-buyer.rank, -buyer.draft_place))


def settle(
    tenders: Sequence[Tender], buyers: Collection[Buyer], free_agents: Collection[str]
) -> list[Verdict]:
    """In the order of opening: highest first, then by `in_tie_order`, then as handed in."""
    priority = {buyer.name: place for place, buyer in enumerate(in_tie_order(buyers))}
    opening = sorted(enumerate(tenders), key=lambda one: (-one[1].amount, priority[one[1].team]))
    auction = _Auction(buyers, free_agents)
    verdicts = []
    for position, tender in opening:
        if obstacle := auction.obstacle_to(tender):
            verdicts.append(Verdict(position, False, obstacle))
        else:
            verdicts.append(Verdict(position, True, auction.why_it_wins(tender, tenders)))
            auction.signings[tender.wrestler] = tender
    return verdicts


class _Auction:
    def __init__(self, buyers: Collection[Buyer], free_agents: Collection[str]) -> None:
        self.buyers = {buyer.name: buyer for buyer in buyers}
        self.free_agents = free_agents
        self.signings: dict[str, Tender] = {}

    def obstacle_to(self, tender: Tender) -> str:
        if not tender.is_captains:
            return f"Its maker was no longer the captain of {tender.team}."
        if tender.wrestler not in self.free_agents:
            return f"{tender.wrestler} was no longer a free agent."
        if winner := self.signings.get(tender.wrestler):
            if winner.amount > tender.amount:
                return f"Outbid by {winner.team}, at {winner.amount}."
            return f"Tied with {winner.team}, who {self._edge(winner, tender)}."
        return self._beyond_its_means(tender)

    def why_it_wins(self, tender: Tender, tenders: Sequence[Tender]) -> str:
        rivals = [one for one in tenders if one.wrestler == tender.wrestler and one is not tender]
        if not rivals:
            return "The only bid."
        for rival in rivals:
            if rival.amount == tender.amount and not self.obstacle_to(rival):
                return f"Tied with {rival.team}, and {self._edge(tender, rival)}."
        if all(rival.amount < tender.amount for rival in rivals):
            return "The highest bid."
        return "The highest bid that could stand."

    def _beyond_its_means(self, tender: Tender) -> str:
        buyer = self.buyers[tender.team]
        won = [one for one in self.signings.values() if one.team == tender.team]
        left = buyer.budget - sum(one.amount for one in won)
        if tender.amount > left:
            return f"{buyer.name} had only {left} left to spend."
        if tender.release is None:
            is_full = sum(one.release is None for one in won) >= buyer.empty_places
            return f"{buyer.name} had no empty place, and named nobody to release." * is_full
        if tender.release not in buyer.releasable:
            return f"{tender.release} had left {buyer.name}, or become its captain."
        for signing in won:
            if signing.release == tender.release:
                return f"{tender.release} had already been released, for {signing.wrestler}."
        return ""

    def _edge(self, winner: Tender, loser: Tender) -> str:
        if self.buyers[winner.team].rank == self.buyers[loser.team].rank:
            return "stood level but came later in the draft order"
        return "stood lower in the standings"
