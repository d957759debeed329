"""The types of match that dice can decide. Code asks a type for its properties."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


@dataclass(frozen=True, slots=True)
class Form:
    heading: str = ""
    """In the transcript."""
    sides: int = 2
    """0 is a crowd of any size. Teams may have more sides than this."""
    width: int = 1
    """The usual number to a side."""
    points: int = 2
    """For a win, until a season says otherwise."""
    tags: bool = False
    """Partners wait outside the ring."""
    announced_as: str = ""
    """If not by its name."""


class MatchType(StrEnum):
    SINGLES = "singles", Form("One-on-One")
    TAG = "tag", Form("Tag Team", width=2, tags=True, announced_as="a tag team match")
    THREE_WAY = "three-way", Form("Three-Way", sides=3, points=3)
    FOUR_WAY = "four-way", Form("Four-Way", sides=4, points=4)
    TORNADO = (
        "tornado",
        Form("Tornado", width=2, announced_as="a tornado match, with everyone in the ring at once"),
    )
    BATTLE_ROYAL = "battle-royal", Form("Battle Royal", 0, points=5, announced_as="a battle royal")

    form: Form

    def __new__(cls, value: str, *form: Form) -> Self:
        member = str.__new__(cls, value)
        member._value_, (member.form,) = value, form
        return member

    @property
    def label(self) -> str:
        return self.value.capitalize().replace("-royal", " royal")

    @property
    def has_partners(self) -> bool:
        return self.form.width > 1

    @property
    def is_crowd(self) -> bool:
        """It eliminates by default, and makes no rematches."""
        return not self.form.sides

    @property
    def needs(self) -> str:
        if self.has_partners:
            return "two or more sides, at least one of them a team"
        sides = "three or more" if self.is_crowd else _NUMBERS[self.form.sides]
        return f"{sides} sides of one wrestler"

    def fits(self, sizes: Sequence[int]) -> bool:
        """Whether sides of these sizes can have this type of match."""
        if len(sizes) < 2 or min(sizes) < 1 or (max(sizes) > 1) != self.has_partners:
            return False
        return (
            self.has_partners or len(sizes) == self.form.sides or (self.is_crowd and len(sizes) > 2)
        )

    @classmethod
    def natural_for(cls, sizes: Sequence[int]) -> Self:
        """The type that sides of these sizes have when nobody names one: the first that fits."""
        whole = [max(1, size) for size in sizes] + [1] * (2 - len(sizes))
        return next(one for one in cls if one.fits(whole))
