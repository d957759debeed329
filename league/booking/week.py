"""What goes into a proposal and what comes out, as plain values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import TypeVar

from legion.engine.match_types import MatchType
from matches.shows.kinds import Plan

T = TypeVar("T")
Meetings = Mapping[tuple[int, int], int]
"""How often two have met, by their ids, the lower first."""

MOST_MATCHES_EACH = 2


@dataclass(frozen=True, slots=True)
class Talent:
    """An active wrestler. With no team, a free agent."""

    id: int
    name: str
    team: int | None = None
    handler: int | None = None
    is_absent: bool = False
    matches: int = 0
    """For a team, so far this season. Extra work goes to those who have had least."""
    sat_out: int = 0
    """Weeks with no match, though not absent. If anyone must sit out, it is who has least."""


@dataclass(frozen=True)
class Week:
    plan: Plan
    teams: Mapping[int, str]
    roster: Sequence[Talent]
    win_points: Mapping[str, int]
    seed: str
    wrestlers_met: Meetings = field(default_factory=dict)
    teams_met: Meetings = field(default_factory=dict)
    orders: Sequence[tuple[int, int]] = ()
    """Accepted challenges or captains' pairs, whichever the plan takes."""
    most_matches: int = 200


@dataclass(frozen=True)
class Billing:
    type: MatchType
    sides: tuple[tuple[Talent, ...], ...]
    """A free agent on loan has the borrowing team as their `team`."""
    is_exhibition: bool = False

    @property
    def wrestlers(self) -> list[Talent]:
        return [wrestler for side in self.sides for wrestler in side]


@dataclass(frozen=True)
class Proposal:
    matches: tuple[Billing, ...]
    left_over: tuple[tuple[Talent, str], ...]
    """Who has no match, and why."""
    notes: tuple[str, ...]
    """What had to give."""


def pairing(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


def opponents(sides: Sequence[Sequence[T]]) -> Iterator[tuple[T, T]]:
    for side, other in combinations(sides, 2):
        yield from product(side, other)


def may_meet(one: Talent, other: Talent) -> bool:
    return not (
        one.id == other.id
        or (one.team is not None and one.team == other.team)
        or (one.handler is not None and one.handler == other.handler)
    )
