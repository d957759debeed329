"""The starting builds, and how a sensible handler would fill in the rest of each one's sheet."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from legion.engine.checks import CHECK_DIE, Check, chance_to_land
from legion.engine.legality import MAX_ATTRIBUTE, MAX_LIST, MIN_ATTRIBUTE, MOVES_KNOWN
from legion.engine.moves import ATTRIBUTES, MOVE_LEVELS, Move, catalogue
from legion.engine.progression import STARTING_POINTS
from legion.engine.wrestler import defence_of

_MISSES_ALLOWED = 3
# Any blow may bring a pin or a finisher, so it is worth more than its damage.
_WORTH_OF_A_BLOW = 1.0


class Build(NamedTuple):
    strength: int
    speed: int
    agility: int

    def __str__(self) -> str:
        return "/".join(map(str, self))


def builds_of(points: int) -> list[Build]:
    values = range(MIN_ATTRIBUTE, MAX_ATTRIBUTE + 1)
    return [Build(*split) for split in product(values, repeat=3) if sum(split) == points]


STARTING_BUILDS = builds_of(STARTING_POINTS)
_USUAL_DEFENCE = sum(map(defence_of, STARTING_BUILDS)) / len(STARTING_BUILDS)
ALL_ROUNDER = Build(5, 5, 4)


def _gain(build: Build, level: int, check: Check, defence: float = _USUAL_DEFENCE) -> float:
    """A rule of thumb: what one spell with the advantage deals, less what its reversal costs."""
    lands = chance_to_land(dict(zip(ATTRIBUTES, build, strict=True)), level, check)
    is_reversed = (1 - lands) * defence / CHECK_DIE
    tries = sum((1 - lands - is_reversed) ** misses for misses in range(_MISSES_ALLOWED))
    dealt = (MOVE_LEVELS[level].damage_die + 1) / 2 + _WORTH_OF_A_BLOW
    taken = (MOVE_LEVELS[level].reversal_die + 1) / 2 + _WORTH_OF_A_BLOW
    return tries * (lands * dealt - is_reversed * taken) / (1 - tries * lands)


def levels_by_promise(build: Build, check: Check, caps: Mapping[int, int]) -> list[int]:
    allowed = [level for level in MOVE_LEVELS if caps.get(level) != 0]
    return sorted(allowed, key=lambda level: -_gain(build, level, check))


@cache
def moves_of(level: int) -> list[Move]:
    """Real moves, in no order, since some house rules tell a hold from a blow by its name."""
    moves = [move for move in catalogue() if move.level == level]
    return Random(level).sample(moves, MOVES_KNOWN)


def list_from(levels: Sequence[int], caps: Mapping[int, int]) -> tuple[Move, ...]:
    """As much of the first level as the rules allow, and as early; then of the second, and so on.

    A cap limits moves, not entries, so the repeats go to the favourites.
    """
    unused = [
        moves_of(level)[number]
        for level in levels
        for number in range(caps.get(level, MOVES_KNOWN))
    ][:MOVES_KNOWN]
    entries: list[Move] = []
    while unused:
        repeats = entries if len(entries) + len(unused) < MAX_LIST else []
        allowed = (move for move in (unused[0], *repeats) if [move] != entries[-1:])
        entries.append(min(allowed, key=lambda move: levels.index(move.level)))
        if entries[-1] == unused[0]:
            del unused[0]
    return tuple(entries)


def with_points(build: Build, points: int, check: Check, caps: Mapping[int, int]) -> Build:
    """The build after spending more points where they promise most, in attack and in defence."""

    def best_gain(attacker: Build, defence: float) -> float:
        levels = levels_by_promise(attacker, check, caps)
        return max(_gain(attacker, level, check, defence) for level in levels)

    def promise(grown: Build) -> float:
        return best_gain(grown, _USUAL_DEFENCE) - best_gain(ALL_ROUNDER, defence_of(grown))

    within_reach = (
        grown
        for grown in builds_of(sum(build) + points)
        if all(new >= old for new, old in zip(grown, build, strict=True))
    )
    return max(within_reach, key=promise)
