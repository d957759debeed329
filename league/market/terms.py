"""Whether a trade's terms can be met, with the teams as they stand."""

from collections.abc import Collection, Iterator

from league.market.models import Trade
from league.market.window import why_trading_is_closed
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


class Squads:
    """A season's line-ups. They are read once, and can judge any number of trades."""

    def __init__(self, season: Season, *, for_a_page: bool = False) -> None:
        self.why_closed = why_trading_is_closed(season, for_a_page=for_a_page)
        places = season.memberships.current().select_related("team", "wrestler__handler")
        self.places = {place.wrestler_id: place for place in places}

    def team_of(self, wrestler: Wrestler) -> Team | None:
        place = self.places.get(wrestler.pk)
        return place.team if place else None

    def tradeable(self, team: Team) -> list[Wrestler]:
        members = (place.wrestler for place in self.places.values() if place.team == team)
        return [wrestler for wrestler in members if not any(self.faults(team, [wrestler]))]

    def faults(self, team: Team, leaving: Collection[Wrestler]) -> Iterator[str]:
        for wrestler in leaving:
            place = self.places.get(wrestler.pk)
            if place is None or place.team != team:
                yield f"{wrestler} isn't on {team}."
            elif place.is_captain:
                yield f"{wrestler} is the captain of {team}, and a captain can't be traded."
            elif place.wrestler.status != Wrestler.Status.ACTIVE:
                yield f"{wrestler} isn't an active wrestler."

    def obstacle_to(self, trade: Trade) -> str:
        """Why a pending trade can no longer be made, or blank."""
        if self.why_closed:
            return self.why_closed
        if len(trade.wrestlers) != 2 * trade.size:
            return "One of its wrestlers has been taken off the roster."
        return " ".join(fault for side in trade.sides for fault in self.faults(*side))

    def on_both_sides(self, trade: Trade) -> list[str]:
        """The handlers who have wrestlers on both teams, for the commissioner to weigh."""
        ours, theirs = (
            {place.wrestler.handler for place in self.places.values() if place.team == team}
            for team in trade.teams
        )
        return sorted(str(handler) for handler in ours & theirs if handler)
