"""Moves, the five levels, and the rulebook's catalogue."""

import csv
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

Attribute = Literal["STR", "SPD", "AGY"]
ATTRIBUTES: tuple[Attribute, ...] = ("STR", "SPD", "AGY")


@dataclass(frozen=True, slots=True)
class MoveLevel:
    checks: tuple[Attribute, ...]
    damage_die: int
    reversal_die: int


MOVE_LEVELS: dict[int, MoveLevel] = {
    1: MoveLevel(("STR",), 4, 4),
    2: MoveLevel(("SPD", "AGY"), 6, 4),
    3: MoveLevel(("STR", "AGY"), 8, 6),
    4: MoveLevel(("STR", "SPD"), 10, 8),
    5: MoveLevel(("STR", "SPD", "AGY"), 20, 10),
}


@dataclass(frozen=True, slots=True)
class Move:
    """A name and a level: the DDT at level 3 and the DDT at level 5 are two moves."""

    name: str
    level: int


@cache
def catalogue() -> tuple[Move, ...]:
    """The rulebook's moves, by level."""
    table = files("legion.engine").joinpath("moves.csv").read_text(encoding="utf-8")
    return tuple(Move(row["name"], int(row["level"])) for row in csv.DictReader(table.splitlines()))
