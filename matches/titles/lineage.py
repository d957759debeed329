"""Who has held a belt: a pure function of its title matches and of staff's decisions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

Side = frozenset[int]
"""Wrestlers' ids."""

NOBODY: Side = frozenset()
KEEPS_THE_BELT = ("disqualification", "count-out", "draw", "no-contest")
NEVER_FOUGHT = ("no-contest", "double-forfeit")


@dataclass(frozen=True)
class Contest:
    """A published result of a match in which the belt was put up."""

    id: int
    at: datetime
    """When its show was published, however late the result was corrected."""
    place: tuple[int, int]
    """Its show, and its position on the card."""
    sides: Sequence[Side]
    winners: Sequence[Side]
    by: str
    disqualified: Sequence[Side] = ()


@dataclass(frozen=True)
class Decree:
    """With no holders, it vacates the belt."""

    id: int
    at: datetime
    holders: Side = NOBODY
    retires: bool = False


Event = Contest | Decree


class Effect(Enum):
    WON = auto()
    WON_VACANT = auto()
    RETAINED = auto()
    STILL_VACANT = auto()
    # In these it wasn't a title match after all.
    HOLDERS_ABSENT = auto()
    WRONG_SIZE = auto()
    RETIRED = auto()


@dataclass(frozen=True)
class Banner:
    """A tag team or stable, by the name that it had."""

    id: int
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass
class Reign:
    holders: Side
    began: Event
    ended: Event | None = None
    defences: list[Contest] = field(default_factory=list)
    team: Banner | None = None


@dataclass
class Lineage:
    size: int
    reigns: list[Reign] = field(default_factory=list)
    steps: list[tuple[Event, Effect | None]] = field(default_factory=list)
    """Everything in order, with what each match did."""
    is_retired: bool = False

    @property
    def current(self) -> Reign | None:
        return self.reigns[-1] if self.reigns and not self.reigns[-1].ended else None

    @property
    def holders(self) -> Side:
        return self.current.holders if self.current else NOBODY

    def holders_entering(self, show: int, published_at: datetime | None) -> Side:
        """Who held it before that show's first match, whatever happened then or since."""
        if published_at is None:
            return self.holders
        bell = (published_at, 0, (show,))
        for reign in reversed(self.reigns):
            if _order(reign.began) < bell:
                return NOBODY if reign.ended and _order(reign.ended) < bell else reign.holders
        return NOBODY

    def obstacle(self, sides: Sequence[Side]) -> Effect | None:
        """Why a match between these sides couldn't be for the belt, as things stand."""
        return self._obstacle(sides, self.holders, self.is_retired)

    def obstacle_entering(
        self, sides: Sequence[Side], show: int, published_at: datetime | None
    ) -> Effect | None:
        """The same, as things stood before that show's first match."""
        if published_at is None:
            return self.obstacle(sides)
        decrees = (event for event, _ in reversed(self.steps) if isinstance(event, Decree))
        was_retired = next((one.retires for one in decrees if one.at < published_at), False)
        return self._obstacle(sides, self.holders_entering(show, published_at), was_retired)

    def _obstacle(self, sides: Sequence[Side], holders: Side, is_retired: bool) -> Effect | None:
        if is_retired:
            return Effect.RETIRED
        if any(len(side) != self.size for side in sides):
            return Effect.WRONG_SIZE
        if holders and holders not in sides:
            return Effect.HOLDERS_ABSENT
        return None


def trace(size: int, events: Iterable[Event]) -> Lineage:
    """The events may come in any order."""
    lineage = Lineage(size)
    for event in sorted(events, key=_order):
        if isinstance(event, Contest):
            lineage.steps.append((event, _contest(lineage, event)))
        else:
            # A holder whose approval was undone leaves a crowning short, and the belt vacant.
            _hand_to(lineage, event.holders if len(event.holders) == size else NOBODY, event)
            lineage.is_retired = event.retires
            lineage.steps.append((event, None))
    return lineage


def _order(event: Event) -> tuple[object, ...]:
    if isinstance(event, Contest):
        return (event.at, 0, event.place, event.id)
    return (event.at, 1, event.id)


def _contest(lineage: Lineage, contest: Contest) -> Effect:
    if obstacle := lineage.obstacle(contest.sides):
        return obstacle
    is_decisive = len(contest.winners) == 1 and contest.by not in KEEPS_THE_BELT
    if is_decisive and lineage.holders not in (*contest.winners, *contest.disqualified):
        effect = Effect.WON if lineage.current else Effect.WON_VACANT
        _hand_to(lineage, contest.winners[0], contest)
        return effect
    if lineage.current is None:
        return Effect.STILL_VACANT
    if contest.by not in NEVER_FOUGHT:
        lineage.current.defences.append(contest)
    return Effect.RETAINED


def _hand_to(lineage: Lineage, holders: Side, event: Event) -> None:
    if holders == lineage.holders:
        return
    if lineage.current:
        lineage.current.ended = event
    if holders:
        lineage.reigns.append(Reign(holders, event))
