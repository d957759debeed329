"""Measured figures, each with the margin that the dice leave."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import fmean

from legion.engine.odds import Odds


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    margin: float
    """The 95% half-width."""

    def __str__(self) -> str:
        return f"{self.value:.1%} ±{100 * self.margin:.1f}"

    def __sub__(self, other: "Figure") -> "Figure":
        """For figures from different matches."""
        return Figure(self.value - other.value, hypot(self.margin, other.margin))

    @property
    def points(self) -> str:
        """Its size, in percentage points."""
        return f"{100 * abs(self.value):.1f} ±{100 * self.margin:.1f} points"

    @property
    def is_noise(self) -> bool:
        return abs(self.value) <= self.margin


EVEN = Figure(0.5, 0)


def chance(wins: int, matches: int) -> Figure:
    return Figure(wins / matches, Odds((wins, matches - wins)).margin)


def share(odds: Odds) -> Figure:
    """The first side's wins, with a draw as half of one, so that equals come out at 50%."""
    value = (odds.wins[0] + odds.draws / 2) / odds.matches
    variance = value * (1 - value) - odds.draws / odds.matches / 4
    return Figure(value, 1.96 * sqrt(max(0, variance) / odds.matches) or 3 / odds.matches)


def mean_length(lengths: Mapping[int, int]) -> Figure:
    """In turns, from how many matches took each number of them."""
    counts = list(lengths.values())
    mean = fmean(lengths, counts)
    variance = fmean([(turns - mean) ** 2 for turns in lengths], counts)
    return Figure(mean, 1.96 * sqrt(variance / sum(counts)))


def spread(chances: Sequence[Figure]) -> Figure:
    """The standard deviation of the chances in an all-play-all, less what the dice add to it."""
    count = len(chances)
    margin_squared = fmean(figure.margin**2 for figure in chances)
    seen = fmean((figure.value - EVEN.value) ** 2 for figure in chances)
    # Every match moves two builds, which is why it is one fewer than their number.
    return Figure(sqrt(max(0, seen - margin_squared / 1.96**2)), sqrt(margin_squared / (count - 1)))
