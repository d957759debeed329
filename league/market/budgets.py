"""What each team has to spend. Only settled bids count, so no figure tells of a sealed one."""

from dataclasses import dataclass

from django.db.models import Sum

from league.market.auction import Buyer, in_tie_order
from league.market.models import Bid
from league.standings.table import Race
from roster.seasons.models import Season
from roster.teams.models import Team


@dataclass(frozen=True)
class Purse:
    team: Team
    spent: int
    buyer: Buyer

    @property
    def left(self) -> int:
        return self.buyer.budget


def purses_of(season: Season) -> list[Purse]:
    """From the team that would win every tie."""
    won = Bid.objects.won().filter(round__season=season).order_by()
    spending = dict(won.values_list("team").annotate(Sum("amount")))
    places = list(season.memberships.current().select_related("wrestler"))
    purses = {}
    for row in Race(season).table():
        team, spent = row.team, spending.get(row.team.pk, 0)
        squad = [place for place in places if place.team_id == team.pk]
        buyer = Buyer(
            name=team.name,
            rank=row.rank,
            draft_place=team.number,
            budget=max(0, season.bid_budget - spent),
            empty_places=season.team_size - len(squad),
            releasable=frozenset(place.wrestler.name for place in squad if not place.is_captain),
        )
        purses[buyer] = Purse(team, spent, buyer)
    return [purses[buyer] for buyer in in_tie_order(purses)]


def purse_of(team: Team) -> Purse:
    return next(purse for purse in purses_of(team.season) if purse.team == team)
