"""Bar charts for `lab/bars.html`: `{% include "lab/bars.html" with chart=chart %}`."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    text: str
    """The figure in words, which is all that a screen reader gets."""
    colour: str = "red"
    link: str = ""


@dataclass(frozen=True, slots=True)
class BarChart:
    bars: tuple[Bar, ...]
    most: float
    """The value that fills a bar."""


def bar_chart(bars: Iterable[Bar], *, most: float | None = None) -> BarChart:
    """Without `most`, the longest bar fills the width. Chances want `most=1`."""
    drawn = tuple(bars)
    return BarChart(drawn, most or max((bar.value for bar in drawn), default=0) or 1)


def percent(share: float) -> str:
    return f"{share:.1%}"
