"""Whose turn it is. It is worked out from the teams, so it survives any change to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Max, Q

from league.draft.models import Draft
from roster.seasons.models import Season
from roster.teams.actions import free_agents
from roster.teams.models import Team


@dataclass(frozen=True)
class Turn:
    number: int
    team: Team
    deadline: datetime | None = None


def seat_of(number: int, teams: int) -> int:
    """Which team, from 0, has a pick in snake order."""
    lap, step = divmod(number - 1, teams)
    return teams - 1 - step if lap % 2 else step


def pick_number(lap: int, seat: int, teams: int) -> int:
    """The reverse of `seat_of`. Laps count from 0."""
    return lap * teams + (teams - seat if lap % 2 else seat + 1)


def picks_to_come(room: Sequence[int], after: int, available: int) -> list[tuple[int, int]]:
    """Each as (number, seat). Full teams are skipped, so one that lost a pick makes it up last."""
    left, coming, number = list(room), list[tuple[int, int]](), after
    while len(coming) < available and any(places > 0 for places in left):
        number += 1
        seat = seat_of(number, len(left))
        if left[seat] > 0:
            left[seat] -= 1
            coming.append((number, seat))
    return coming


def draft_of(season: Season) -> Draft | None:
    if draft := Draft.objects.filter(season=season).first():
        draft.season = season
    return draft


def turns_to_come(draft: Draft) -> list[Turn]:
    """The first is the present turn, once the draft has started."""
    if draft.finished_at:
        return []
    season = draft.season
    teams = list(
        season.teams.annotate(
            size=Count("memberships", filter=Q(memberships__left_at=None)),
            last_pick=Max("memberships__pick"),
        ).order_by("number")
    )
    coming = picks_to_come(
        [season.team_size - team.size for team in teams],
        max((team.last_pick or 0 for team in teams), default=0),
        free_agents(season).count(),
    )
    return [Turn(number, teams[seat], _deadline(draft, number)) for number, seat in coming]


def _deadline(draft: Draft, number: int) -> datetime | None:
    minutes = draft.season.pick_minutes
    if minutes is None or draft.clock_pick != number or draft.clock_started_at is None:
        return None
    return draft.clock_started_at + timedelta(minutes=minutes)


def present_turn(draft: Draft | None) -> Turn | None:
    return next(iter(turns_to_come(draft)), None) if draft and draft.started_at else None


def turn_of(season: Season) -> Turn | None:
    """None unless the captains are picking."""
    return present_turn(draft_of(season))
