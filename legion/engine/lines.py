"""What a transcript is made of."""

from dataclasses import dataclass
from typing import Literal

from legion.engine.match import FINISHER_DIE

LineKind = Literal[
    "opening",
    "tag",
    "target",
    "miss",
    "hit",
    "reversal",
    "finisher",
    "pin",
    "fall",
    "result",
    # Under house rules:
    "card",
    "referee",
    "orders",
    "stamina",
    "condition",
    "arena",
]


@dataclass(frozen=True, slots=True)
class Throw:
    """One die, and what it had to show."""

    purpose: str
    sides: int
    value: int
    needed: str = ""
    passed: bool | None = None
    thrower: str | None = None
    """Named where several wrestlers throw on one line."""

    @property
    def face(self) -> str:
        is_double_zero = self.purpose == "finisher" and self.value == FINISHER_DIE
        return "00" if is_double_zero else str(self.value)


@dataclass(frozen=True, slots=True)
class Line:
    kind: LineKind
    text: str
    actor: str | None = None
    """The wrestler whose label stands before the text."""
    throws: tuple[Throw, ...] = ()
    victim: str | None = None
    hp_left: int | None = None
    """The victim's HP after this line."""
    eliminated: str | None = None
