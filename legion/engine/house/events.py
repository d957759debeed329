"""What happens under house rules. As with the standard events, no field ever changes.

None of these comes between a move and its `Landed` or `Failed`.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RefereeDrawn:
    referee: str
    strictness: str
    die: int
    rolls: tuple[int, ...]
    """Empty for a pool of one."""


@dataclass(frozen=True, slots=True)
class Fouled:
    wrestler: str
    referee: str
    roll: int
    sees_up_to: int

    @property
    def seen(self) -> bool:
        return self.roll <= self.sees_up_to


@dataclass(frozen=True, slots=True)
class Warned:
    wrestler: str


@dataclass(frozen=True, slots=True)
class TimeExpired:
    """Ends a match in place of `Won`."""

    turns: int
    sides: tuple[int, ...]
    """Those who draw: every side with anyone left."""


@dataclass(frozen=True, slots=True)
class Dealt:
    side: int
    cards: tuple[str, ...]
    dice: tuple[int, ...]
    rolls: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class CardPlayed:
    """Followed by `Hurt`, `Recovered`, `LuckTried` or `Marked` if that is its effect."""

    wrestler: str
    foe: str
    card: str
    effect: str
    amount: int


@dataclass(frozen=True, slots=True)
class Discarded:
    wrestler: str
    foe: str
    card: str
    use: str


@dataclass(frozen=True, slots=True)
class PinSaveTried:
    wrestler: str
    partner: str
    roll: int
    saved: bool


@dataclass(frozen=True, slots=True)
class Hurt:
    """Damage from a card. It never takes the last HP, and earns no finisher or pin."""

    striker: str
    victim: str
    die: int
    roll: int
    hp_left: int


@dataclass(frozen=True, slots=True)
class Recovered:
    wrestler: str
    die: int
    roll: int
    hp_left: int


@dataclass(frozen=True, slots=True)
class LuckTried:
    """The roll of a card that tries for the advantage or an excuse."""

    wrestler: str
    effect: str
    roll: int
    needed: int


@dataclass(frozen=True, slots=True)
class SwitchedList:
    wrestler: str
    list: str


@dataclass(frozen=True, slots=True)
class Exerted:
    """Followed by `MoveTried`."""

    wrestler: str
    roll: int
    came_back: bool
    dice_left: int


@dataclass(frozen=True, slots=True)
class CaughtBreath:
    """Takes a turn in place of `MoveTried`."""

    wrestler: str
    move: str
    dice_left: int


@dataclass(frozen=True, slots=True)
class Marked:
    wrestler: str
    by: str
    mark: str


@dataclass(frozen=True, slots=True)
class Bled:
    wrestler: str
    cut_by: str
    hp_left: int


@dataclass(frozen=True, slots=True)
class SaveTried:
    wrestler: str
    mark: str
    roll: int
    saved: bool


@dataclass(frozen=True, slots=True)
class ArenaChanged:
    tag: str
    strength: int
    """0 once cheers and boos have cancelled."""
    wrestler: str
    move: str


HouseEvent = (
    RefereeDrawn
    | Fouled
    | Warned
    | TimeExpired
    | Dealt
    | CardPlayed
    | Discarded
    | PinSaveTried
    | Hurt
    | Recovered
    | LuckTried
    | SwitchedList
    | Exerted
    | CaughtBreath
    | Marked
    | Bled
    | SaveTried
    | ArenaChanged
)
