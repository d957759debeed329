"""The counts as figures, and the figures as sentences."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from league.lab.studies.balance.builds import Build, levels_by_promise
from league.lab.studies.balance.figures import EVEN, Figure, chance, spread
from league.lab.studies.balance.plan import CAPS_TRIED, contests_for
from league.lab.studies.study import Json
from legion.engine.checks import Check
from legion.engine.moves import MOVE_LEVELS
from legion.engine.phrases import series

_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Finding:
    label: str
    figure: Figure
    words: str = ""


@dataclass(frozen=True, slots=True)
class BuildRow:
    build: Build
    chance: Figure
    level: int
    """The one that its list favours."""
    by_level: dict[int, Figure]


class Report:
    def __init__(self, inputs: Json, result: Json) -> None:
        self.inputs, self._result = inputs, result
        self._builds = [Build(*split) for split in inputs["builds"]]
        self.matches = sum(contest.matches for contest in contests_for(inputs).values())
        self.levels = [level for level in MOVE_LEVELS if f"level {level}" in result]
        self._now = self._chances("now")
        self.spread = spread(list(self._now.values()))

        check = Check(inputs["check"])
        caps = {int(level): most for level, most in inputs["caps"].items()}
        at_level = {level: self._chances(f"level {level}") for level in self.levels}
        self.rows = [
            BuildRow(
                build,
                figure,
                levels_by_promise(build, check, caps)[0],
                {level: chances[build] for level, chances in at_level.items()},
            )
            for build, figure in self._now.items()
        ]

    def _chances(self, contest: str) -> dict[Build, Figure]:
        """Best first."""
        counts = self._result[contest]
        ranked = sorted(zip(self._builds, counts["wins"], strict=True), key=lambda row: -row[1])
        return {build: chance(wins, counts["matches_each"]) for build, wins in ranked}

    def _overall(self, contest: str) -> Figure:
        counts = self._result[contest]
        return chance(sum(counts["wins"]), counts["matches_each"] * len(self._builds))

    @property
    def builds_in_words(self) -> str:
        best, worst = self.rows[0], self.rows[-1]
        if (best.chance - worst.chance).is_noise:
            return "No build stands out: the gap from the best to the worst is within the noise."
        close = [row.build for row in self.rows[:-1] if (row.chance - worst.chance).is_noise]
        last = f"{worst.build} comes last, with {worst.chance}{_though(close)}."
        return (
            f"{_lead(self._now, 'leads')} {last} "
            f"The spread, or how far a typical build is from even, is {self.spread.points}."
        )

    @property
    def edges(self) -> list[Finding]:
        hp, points = self.inputs["captains_hp"], self.inputs["captains_points"]
        labels = {
            "captain": f"The captain's {hp} HP alone",
            "captain with points": f"The captain's {hp} HP with its {points} attribute points",
            "champion": "The champion's opening advantage",
        }
        return [self._edge(name, label) for name, label in labels.items() if name in self._result]

    def _edge(self, contest: str, label: str) -> Finding:
        figure = self._overall(contest)
        gain = figure - EVEN
        if gain.is_noise:
            words = f"{label} makes no difference that shows: {figure} is within the noise of 50%."
        else:
            verb = "adds" if gain.value > 0 else "costs"
            words = f"{label} {verb} {gain.points} against the field."
        return Finding(label, figure, words)

    @property
    def by_level(self) -> list[Finding]:
        return [
            Finding(f"Level {level}", self._overall(f"level {level}"), self._suited(level))
            for level in self.levels
        ]

    @property
    def levels_in_words(self) -> str:
        best, *rest = sorted(self.by_level, key=lambda finding: -finding.figure.value)
        if not rest:
            return f"{best.label} is the only one that the caps allow."
        gap, second = best.figure - rest[0].figure, rest[0].label.lower()
        if gap.is_noise:
            return (
                f"{best.label} and {second} pay best over all builds; the gap is within the noise."
            )
        return f"{best.label} pays best over all builds, {gap.points} ahead of {second}."

    def _suited(self, level: int) -> str:
        clear, close = [], []
        for row in self.rows:
            others = [figure for other, figure in row.by_level.items() if other != level]
            gaps = [row.by_level[level] - other for other in others]
            if all(gap.value > gap.margin for gap in gaps):
                clear.append(row.build)
            elif all(gap.value >= -gap.margin for gap in gaps):
                close.append(row.build)
        words = f"Level {level} is clearly the best for {_named(clear)}."
        return (
            f"{words} It is within the noise of the best for {_named(close)}." if close else words
        )

    @property
    def other_checks(self) -> list[Finding]:
        return list(self._changes({f"check {check}": f"The “{check}” check" for check in Check}))

    @property
    def tighter_caps(self) -> list[Finding]:
        labels = {
            f"cap {level} at {most}": f"A cap of {most} on level {level}"
            if most
            else f"A ban on level {level}"
            for level in MOVE_LEVELS
            for most in CAPS_TRIED
        }
        return list(self._changes(labels))

    def _changes(self, labels: Mapping[str, str]) -> Iterator[Finding]:
        leader = self.rows[0]
        for name, label in labels.items():
            if name not in self._result:
                continue
            chances = self._chances(name)
            figure = spread(list(chances.values()))
            change = figure - self.spread
            if change.is_noise:
                effect = f"moves the spread by {change.points}, which is within the noise"
            else:
                effect = (
                    f"{'widens' if change.value > 0 else 'narrows'} the spread by {change.points}"
                )
            fares = f"Today's leader, {leader.build}, would win {chances[leader.build]}"
            if leader.build in _front(chances):
                lead = f"{fares}, still first or within the noise of it."
            else:
                lead = f"{_lead(chances, 'would lead')} {fares}."
            yield Finding(label, figure, f"{label} {effect}. {lead}")


def _front(chances: Mapping[Build, Figure]) -> list[Build]:
    """The first, and those that the dice can't tell from it."""
    best = next(iter(chances.values()))
    return [build for build, figure in chances.items() if (best - figure).is_noise]


def _lead(chances: Mapping[Build, Figure], verb: str) -> str:
    best, *close = _front(chances)
    return f"{best} {verb}, winning {chances[best]}{_though(close)}."


def _though(close: Sequence[Build]) -> str:
    return f", though that is within the noise of {_named(close)}" if close else ""


def _named(builds: Sequence[Build]) -> str:
    names = [str(build) for build in builds]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return series(names) or "no build"
