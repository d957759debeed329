"""What happens in a match. Stored rolls hold these, so a field's name and meaning never change.

Wrestlers appear by name, which is unique in a bout. Every die drawn appears in exactly one event.
House rules add the events in `house/events.py`.
"""

from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from legion.engine.house.events import HouseEvent

FallKind = Literal["pinfall", "submission", "disqualification"]


@dataclass(frozen=True, slots=True)
class Entered:
    """In a tag match, a wrestler starts for their side or replaces an eliminated partner."""

    wrestler: str
    replacing: str | None


@dataclass(frozen=True, slots=True)
class OpeningRolled:
    wrestlers: tuple[str, ...]
    rolls: tuple[int, ...]
    champions_only: bool


@dataclass(frozen=True, slots=True)
class Opened:
    wrestler: str
    unopposed: bool
    """The only champion in the ring needs no roll."""


@dataclass(frozen=True, slots=True)
class Tagged:
    leaving: str
    entering: str


@dataclass(frozen=True, slots=True)
class Targeted:
    attacker: str
    target: str
    die: int
    roll: int
    foes: int


@dataclass(frozen=True, slots=True)
class MoveTried:
    """One to a turn. Followed by `Landed` or `Failed`."""

    attacker: str
    target: str
    move: str
    level: int
    rolls: tuple[int, ...]
    thresholds: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class FinisherTried:
    """Followed by `Landed` or `Failed`."""

    attacker: str
    target: str
    move: str
    roll: int


@dataclass(frozen=True, slots=True)
class Failed:
    """The move just tried didn't land. If it was reversed, `Landed` follows for the target."""

    roll: int
    defence: int
    reversed: bool


@dataclass(frozen=True, slots=True)
class Landed:
    striker: str
    victim: str
    die: int
    roll: int
    hp_left: int


@dataclass(frozen=True, slots=True)
class MissedThrice:
    attacker: str
    taken_by: str


@dataclass(frozen=True, slots=True)
class PinTried:
    striker: str
    victim: str
    die: int
    hp: int
    rolls: tuple[int, ...]

    @property
    def count(self) -> int:
        return sum(roll > self.hp for roll in self.rolls)


@dataclass(frozen=True, slots=True)
class Fall:
    winner: str
    loser: str
    by: FallKind


@dataclass(frozen=True, slots=True)
class Won:
    side: int


Event = (
    Entered
    | OpeningRolled
    | Opened
    | Tagged
    | Targeted
    | MoveTried
    | FinisherTried
    | Failed
    | Landed
    | MissedThrice
    | PinTried
    | Fall
    | Won
    | HouseEvent
)

_BY_KIND: dict[str, type[Event]] = {kind.__name__: kind for kind in get_args(Event)}


def event_to_json(event: Event) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": type(event).__name__}
    for field in fields(event):
        value = getattr(event, field.name)
        data[field.name] = list(value) if isinstance(value, tuple) else value
    return data


def event_from_json(data: dict[str, Any]) -> Event:
    values: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in data.items()
        if name != "kind"
    }
    return _BY_KIND[data["kind"]](**values)
