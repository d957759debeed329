"""HP, levels and attribute points, within a season and from one to the next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from legion.engine.legality import MIN_ATTRIBUTE
from legion.engine.moves import Attribute

TOP_LEVEL = 4
HP_PER_LEVEL = 10
STARTING_POINTS = 14
POINTS_PER_LEVEL = 2


class Award(StrEnum):
    CAPTAIN = "captain"
    WEEKLY = "weekly"
    ZENITH = "zenith"
    MVP = "mvp"
    IRON_MAN = "iron-man"
    FOURTH_MAN = "fourth-man"
    TOP_FALLS = "top-falls"
    DUNN_CUP = "dunn-cup"

    @property
    def label(self) -> str:
        return _AWARDS[self][0]

    @property
    def hp(self) -> int:
        """What the rulebook gives for it."""
        return _AWARDS[self][1]


_AWARDS = {
    Award.CAPTAIN: ("Captain's advantage", 10),
    Award.WEEKLY: ("Weekly Writer's Award", 3),
    Award.ZENITH: ("Zenith", 5),
    Award.MVP: ("MVP", 6),
    Award.IRON_MAN: ("Iron Man", 6),
    Award.FOURTH_MAN: ("Fourth Man", 6),
    Award.TOP_FALLS: ("Top Falls", 6),
    Award.DUNN_CUP: ("Dunn Cup", 8),
}


def points_at(level: int) -> int:
    return STARTING_POINTS + POINTS_PER_LEVEL * (level - 1)


@dataclass(frozen=True, slots=True)
class Scale:
    """A season's starting HP and cap. The level thresholds move with the starting HP."""

    starting_hp: int = 60
    cap: int = 100

    def level_at(self, hp: int) -> int:
        return max(1, min(TOP_LEVEL, 1 + (hp - self.starting_hp) // HP_PER_LEVEL))

    def hp_with(self, gains: Iterable[int]) -> int:
        """A revoked award is a negative gain. The cap applies to the total, so none is lost."""
        return min(self.cap, self.starting_hp + sum(gains))

    def carried_over(self, hp: int) -> int:
        """The HP above the next season's starting HP that a wrestler takes into it."""
        return ceil((hp - self.starting_hp) / 2)


def highest_level(seasons: Iterable[tuple[Scale, int]], brought: int = 1) -> int:
    """From each season's HP, and the level that a wrestler brought when the league moved in."""
    return max([brought, *(scale.level_at(hp) for scale, hp in seasons)])


def take_back_points(
    attributes: Mapping[Attribute, int], spent: Sequence[Attribute], allowance: int
) -> tuple[dict[Attribute, int], list[Attribute]]:
    """Bring attributes down to `allowance`, latest spent first. Returns both, as they are left.

    Points that were shared out all at once have no order, and come off the highest attribute.
    """
    kept, history = dict(attributes), list(spent)
    while sum(kept.values()) > allowance:
        name = history.pop() if history else max(kept, key=kept.__getitem__)
        kept[name] = max(MIN_ATTRIBUTE, kept[name] - 1)
    return kept, history
