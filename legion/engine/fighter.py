"""A wrestler's state during a match."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import cycle

from legion.engine.checks import Check, thresholds
from legion.engine.moves import MOVE_LEVELS, Attribute, Move
from legion.engine.wrestler import Wrestler


@dataclass(frozen=True, slots=True)
class PlannedMove:
    """An entry of a strategy list, with the numbers that the bout fixes for it."""

    move: Move
    thresholds: tuple[int, ...]
    damage_die: int
    reversal_die: int


def plan_of(
    strategy: Iterable[Move], attributes: Mapping[Attribute, int], check: Check
) -> tuple[PlannedMove, ...]:
    return tuple(
        PlannedMove(
            move,
            thresholds(attributes, move.level, check),
            MOVE_LEVELS[move.level].damage_die,
            MOVE_LEVELS[move.level].reversal_die,
        )
        for move in strategy
    )


class Fighter:
    """Made once for a bout and reset for each match, since the odds roll a bout many times."""

    def __init__(self, wrestler: Wrestler, side: int, check: Check) -> None:
        self.wrestler = wrestler
        self.name = wrestler.name
        self.side = side
        self.full_hp = wrestler.hp
        self.defence = wrestler.defence
        self.finisher = wrestler.finisher
        self.champion = wrestler.champion
        self.plan = plan_of(wrestler.strategy, wrestler.attributes, check)
        self.reset()

    def reset(self) -> None:
        self.hp = self.full_hp
        self.moves_to_come: Iterator[PlannedMove] = cycle(self.plan)
        self.finisher_tries = 0
        self.finisher_hit = False
        self.last_band_tried: dict[Fighter, int] = {}
