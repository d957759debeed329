"""How HP turns into levels and attribute points."""

from dataclasses import dataclass

TOP_LEVEL = 4
HP_PER_LEVEL = 10
STARTING_POINTS = 14
POINTS_PER_LEVEL = 2


def points_at(level: int) -> int:
    return STARTING_POINTS + POINTS_PER_LEVEL * (level - 1)


@dataclass(frozen=True, slots=True)
class Scale:
    """A season's starting HP and cap. The level thresholds move with the starting HP."""

    starting_hp: int = 60
    cap: int = 100

    def level_at(self, hp: int) -> int:
        return max(1, min(TOP_LEVEL, 1 + (hp - self.starting_hp) // HP_PER_LEVEL))
