"""When wrestlers can change teams, and whether a trade's terms can be met."""

from collections.abc import Collection, Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from league.awards.finish import is_over
from league.draft.stages import Stage, stage_of
from league.market.models import Trade
from matches.shows.models import Show
from roster.seasons.models import Season
from roster.teams.models import Team
from roster.wrestlers.models import Wrestler


def market_url(season: Season) -> str:
    return reverse("market", args=[season.pk])


def next_unlocked_show(season: Season) -> Show | None:
    """The week that a move made now would count from."""
    weeks = list(season.shows.filter(week__gte=1))
    locked = max((show.week or 0 for show in weeks if not show.card_is_open), default=0)
    return next((show for show in weeks if (show.week or 0) > locked), None)


def why_teams_are_fixed(season: Season) -> str:
    """Blank while they can change. Nobody joins after the last lock, just to collect the Cup."""
    if season.finished_at or is_over(season):
        return f"{season} is over."
    if stage_of(season) is not Stage.DONE:
        return "The market opens when the draft is over."
    if next_unlocked_show(season) is None:
        return f"The last week of {season} has locked."
    return ""


def last_trade_week(season: Season) -> int:
    return min(season.last_trade_week, len(season.weeks))


def why_trading_is_closed(season: Season) -> str:
    """Blank while it is open. A sheet deadline counts as its lock, which may be late or fail."""
    week = last_trade_week(season)
    has_locked = Q(state__in=[Show.State.LOCKED, Show.State.PUBLISHED])
    has_locked |= Q(state=Show.State.ANNOUNCED, sheet_deadline__lte=timezone.now())
    if season.shows.filter(has_locked, week__gte=max(week, 1)).exists():
        return f"The trade deadline passed when week {week} locked."
    return why_teams_are_fixed(season)


class Squads:
    """A season's line-ups. They are read once, and can judge any number of trades."""

    def __init__(self, season: Season) -> None:
        self.why_closed = why_trading_is_closed(season)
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
