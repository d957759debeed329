"""What each record is, and who holds it: a pure function of wrestlers' results."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from legion.engine.phrases import count_of

PLACES = 5
MOST_MARKS = 10
"""To a record. Any more who are level with the last are only counted."""


class Line(NamedTuple):
    """One wrestler's result in one match."""

    wrestler: int
    season: int
    match: int
    type: str
    verdict: str
    pinfalls: int
    submissions: int
    dealt: int
    ring_time: int
    deficit: int
    scores_nothing: bool = False

    @property
    def falls(self) -> int:
        return self.pinfalls + self.submissions

    @property
    def is_singles_win_by_a_fall(self) -> bool:
        return self.type == "singles" and self.verdict == "won" and self.falls > 0


class Feat(NamedTuple):
    figure: int
    line: Line
    """Where the figure was reached: for a streak or a total, the last match that added to it."""


Feats = Callable[[Sequence[Line]], Iterable[Feat]]


@dataclass(frozen=True)
class Kind:
    key: str
    name: str
    unit: str
    """Singular; "HP" has no plural."""
    definition: str
    feats: Feats
    least: int = 1
    lowest_is_best: bool = False
    is_a_total: bool = False
    """Of several matches."""
    takes_every_match: bool = False
    """And not only those that are for points."""

    def in_words(self, figure: int) -> str:
        return f"{figure:,} HP" if self.unit == "HP" else count_of(figure, self.unit)


def _in_a_match(figure: Callable[[Line], int]) -> Feats:
    return lambda lines: (Feat(figure(line), line) for line in lines)


def _in_a_singles_win(figure: Callable[[Line], int]) -> Feats:
    return lambda lines: (Feat(figure(one), one) for one in lines if one.is_singles_win_by_a_fall)


def _in_a_season(figure: Callable[[Line], int]) -> Feats:
    def totals(lines: Sequence[Line]) -> Iterable[Feat]:
        so_far: dict[tuple[int, int], Feat] = {}
        for line in lines:
            if more := figure(line):
                before = so_far.get((line.wrestler, line.season))
                so_far[line.wrestler, line.season] = Feat(more + (before[0] if before else 0), line)
        return so_far.values()

    return totals


def _streaks(lines: Sequence[Line]) -> Iterator[Feat]:
    runs: dict[int, list[Line]] = defaultdict(list)
    for line in lines:
        if line.verdict == "won":
            runs[line.wrestler].append(line)
        elif line.verdict != "no-contest" and (run := runs.pop(line.wrestler, None)):
            yield Feat(len(run), run[-1])
    yield from (Feat(len(run), run[-1]) for run in runs.values())


KINDS = (
    Kind(
        "longest-streak",
        "Longest winning streak",
        "win",
        "Wins in a row, on any show. A loss or a draw ends it; a no contest is passed over.",
        _streaks,
        takes_every_match=True,
        least=2,
        is_a_total=True,
    ),
    Kind(
        "quickest-win",
        "Quickest win",
        "turn",
        "A singles match won by pinfall or submission, in the fewest turns.",
        _in_a_singles_win(lambda line: line.ring_time),
        lowest_is_best=True,
    ),
    Kind(
        "biggest-comeback",
        "Biggest comeback",
        "HP",
        "A singles match won by pinfall or submission, from furthest behind at any moment.",
        _in_a_singles_win(lambda line: line.deficit),
    ),
    Kind(
        "most-falls-in-a-match",
        "Most falls in a match",
        "fall",
        "Pinfalls and submissions scored, whoever won.",
        _in_a_match(lambda line: line.falls),
        least=2,
    ),
    Kind(
        "most-falls-in-a-season",
        "Most falls in a season",
        "fall",
        "Pinfalls and submissions scored. A disqualification or a forfeit is no fall.",
        _in_a_season(lambda line: line.falls),
        least=2,
        is_a_total=True,
    ),
    Kind(
        "most-wins-in-a-season",
        "Most wins in a season",
        "win",
        "By any means, in any type of match that is for points.",
        _in_a_season(lambda line: line.verdict == "won"),
        least=2,
        is_a_total=True,
    ),
    Kind(
        "most-damage",
        "Most damage in a match",
        "HP",
        "HP that opponents really lost, whoever won.",
        _in_a_match(lambda line: line.dealt),
    ),
    Kind(
        "most-ring-time",
        "Most ring time in a match",
        "turn",
        "Turns spent in the ring, whoever won.",
        _in_a_match(lambda line: line.ring_time),
    ),
)


class Placed(NamedTuple):
    place: int
    """Those who are level share one."""
    feat: Feat


def best(kind: Kind, lines: Sequence[Line]) -> list[Placed]:
    """The first `PLACES`, with all who are level. `lines` are oldest first, and so are ties."""
    lines = [line for line in lines if kind.takes_every_match or not line.scores_nothing]
    order = {line.match: position for position, line in enumerate(lines)}
    sign = 1 if kind.lowest_is_best else -1
    feats = [feat for feat in kind.feats(lines) if feat.figure >= kind.least]
    feats.sort(key=lambda feat: (sign * feat.figure, order[feat.line.match]))
    placed: list[Placed] = []
    for position, feat in enumerate(feats, start=1):
        is_level = placed and placed[-1].feat.figure == feat.figure
        if not is_level and position > PLACES:
            break
        placed.append(Placed(placed[-1].place if is_level else position, feat))
    return placed
