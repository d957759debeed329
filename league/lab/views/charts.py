"""Bar charts for `lab/bars.html`: `{% include "lab/bars.html" with chart=chart %}`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    value: float
    text: str
    """The figure in words, which is all that a screen reader gets."""
    colour: str = "red"


@dataclass(frozen=True, slots=True)
class BarChart:
    bars: list[Bar]
    most: float = 1
    """The value that fills a bar."""


def percent(share: float) -> str:
    return f"{share:.1%}"
