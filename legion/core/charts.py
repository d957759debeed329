"""Line charts, laid out here and drawn as SVG by partials/line_chart.html."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

Point = tuple[float, float]
MOST_TICKS = 6


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    points: Sequence[Point]


@dataclass(frozen=True)
class Tick:
    label: str
    at: str
    """A percentage of the axis."""


@dataclass(frozen=True)
class Trace:
    name: str
    colour: str
    path: str
    """In a box of 100 by 100."""


@dataclass(frozen=True)
class LineChart:
    description: str
    x_title: str
    traces: Sequence[Trace]
    x_ticks: Sequence[Tick]
    y_ticks: Sequence[Tick]


def line_chart(
    series: Sequence[Series],
    *,
    description: str,
    x_title: str,
    stepped: bool = False,
    y_from: int = 0,
    x_labels: Sequence[str] = (),
) -> LineChart:
    """`x_labels`, if given, name the whole numbers of the x axis from 0."""
    points = [point for one in series for point in one.points]
    x_max = max([1, *(x for x, _ in points)])
    y_span = max([1, *(y - y_from for _, y in points)])
    y_step = _round_step(y_span)
    y_span = ceil(y_span / y_step) * y_step

    def across(x: float) -> str:
        return f"{100 * x / x_max:.2f}"

    def down(y: float) -> str:
        return f"{100 - 100 * (y - y_from) / y_span:.2f}"

    def path(line: Sequence[Point]) -> str:
        joint = "H{}V{}" if stepped else "L{} {}"
        return "".join(
            (joint if index else "M{} {}").format(across(x), down(y))
            for index, (x, y) in enumerate(line)
        )

    names = dict(enumerate(x_labels))
    return LineChart(
        description=description,
        x_title=x_title,
        traces=[Trace(one.name, one.colour, path(one.points)) for one in series],
        x_ticks=[
            Tick(names.get(x, "") if names else str(x), across(x))
            for x in range(0, int(x_max) + 1, _round_step(x_max))
        ],
        y_ticks=[Tick(str(y), down(y)) for y in range(y_from, y_from + y_span + 1, y_step)],
    )


def _round_step(span: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if span / step <= MOST_TICKS))
