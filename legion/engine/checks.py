"""The three ways in which a move can be checked against a wrestler's attributes."""

from collections.abc import Mapping
from enum import StrEnum
from math import ceil, prod

from legion.engine.moves import MOVE_LEVELS, Attribute

CHECK_DIE = 10


class Check(StrEnum):
    LOWEST = "lowest"
    AVERAGE = "average"
    EACH = "each"


def thresholds(attributes: Mapping[Attribute, int], level: int, check: Check) -> tuple[int, ...]:
    """For each d10 that a move of this level rolls, the highest value that passes."""
    values = tuple(attributes[name] for name in MOVE_LEVELS[level].checks)
    match check:
        case Check.LOWEST:
            return (min(values),)
        case Check.AVERAGE:
            return (ceil(sum(values) / len(values)),)
        case Check.EACH:
            return values


def chance_to_land(attributes: Mapping[Attribute, int], level: int, check: Check) -> float:
    return prod(highest / CHECK_DIE for highest in thresholds(attributes, level, check))
