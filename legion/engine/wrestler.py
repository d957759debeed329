"""A wrestler as the dice see one."""

from collections.abc import Iterable
from dataclasses import dataclass

from legion.engine.house.corner import PLAIN_CORNER, Corner
from legion.engine.moves import Attribute, Move


def defence_of(attributes: Iterable[int]) -> int:
    """The two lowest attributes, added, halved and rounded down."""
    return sum(sorted(attributes)[:2]) // 2


@dataclass(frozen=True, slots=True)
class Wrestler:
    name: str
    hp: int
    strength: int
    speed: int
    agility: int
    finisher: str
    strategy: tuple[Move, ...]
    champion: bool = False
    corner: Corner = PLAIN_CORNER

    @property
    def attributes(self) -> dict[Attribute, int]:
        return {"STR": self.strength, "SPD": self.speed, "AGY": self.agility}

    @property
    def defence(self) -> int:
        return defence_of(self.attributes.values())

    @property
    def moves(self) -> tuple[Move, ...]:
        """The different moves, in an order that says nothing about the strategy list."""
        return tuple(sorted(set(self.strategy), key=lambda move: (move.level, move.name)))
