"""A transcript laid out for the page: its lines, HP bars and HP chart."""

from collections.abc import Sequence
from dataclasses import dataclass

from legion.core.charts import LineChart, Series, line_chart
from legion.engine import events
from legion.engine.house.events import Bled, CaughtBreath, Hurt, Recovered
from legion.engine.lines import Line
from legion.engine.transcript import Transcript
from legion.engine.wrestler import Wrestler
from matches.results.views.ringside import Ringside, Sign


@dataclass(frozen=True)
class Bar:
    wrestler: Wrestler
    label: str
    colour: str
    hp_before: int
    """Before the first line on this page."""
    hp_after: int
    """After the last."""
    is_out_before: bool
    is_out_after: bool
    signs: Sequence[Sign]


@dataclass(frozen=True)
class Row:
    line: Line
    label: str
    colour: str
    victim_bar: int | None
    eliminated_bar: int | None

    @property
    def style(self) -> str:
        """Bootstrap has taken the class `card`."""
        return "strategy-card" if self.line.kind == "card" else self.line.kind


class Replay:
    """The lines from `start` up to `stop`. A long match is read a page at a time."""

    def __init__(self, transcript: Transcript, colours: Sequence[str], start: int, stop: int):
        self.transcript = transcript
        sides = zip(transcript.bout.sides, colours, strict=True)
        self._colours = {wrestler.name: colour for side, colour in sides for wrestler in side}
        before, after = self._hp_at(start), self._hp_at(stop)
        out_before, out_after = self._eliminated_at(start), self._eliminated_at(stop)
        has_house_rules = bool(transcript.bout.rules.house)
        self.ringside = (
            Ringside(transcript, self._colours, start, stop) if has_house_rules else None
        )
        self.bars = [
            Bar(
                w,
                transcript.labels[w.name],
                self._colours[w.name],
                before[w.name],
                after[w.name],
                w.name in out_before,
                w.name in out_after,
                self.ringside.signs_on(w.name) if self.ringside else (),
            )
            for w in transcript.bout.wrestlers
        ]
        bar_numbers = {bar.wrestler.name: number for number, bar in enumerate(self.bars)}
        self.rows = [
            Row(
                line,
                transcript.labels.get(line.actor or "", ""),
                self._colours.get(line.actor or "", ""),
                bar_numbers.get(line.victim or ""),
                bar_numbers.get(line.eliminated or ""),
            )
            for line in transcript.lines[start:stop]
        ]

    def _hp_at(self, index: int) -> dict[str, int]:
        hp = {wrestler.name: wrestler.hp for wrestler in self.transcript.bout.wrestlers}
        for line in self.transcript.lines[:index]:
            if line.victim is not None and line.hp_left is not None:
                hp[line.victim] = line.hp_left
        return hp

    def _eliminated_at(self, index: int) -> set[str]:
        return {line.eliminated for line in self.transcript.lines[:index] if line.eliminated}

    def chart(self) -> LineChart:
        history = {w.name: [(0, w.hp)] for w in self.transcript.bout.wrestlers}
        fallen = set()
        turn = 0
        for event in self.transcript.result.events:
            match event:
                case events.MoveTried() | CaughtBreath():
                    turn += 1
                case events.Landed() | Hurt():
                    history[event.victim].append((turn, event.hp_left))
                case Bled() | Recovered():
                    history[event.wrestler].append((turn, event.hp_left))
                case events.Fall():
                    fallen.add(event.loser)
        for name in history.keys() - fallen:
            history[name].append((turn, history[name][-1][1]))
        return line_chart(
            [Series(name, self._colours[name], points) for name, points in history.items()],
            description=f"Each wrestler's HP over the match's {turn} turns",
            x_title="Turn",
            stepped=True,
        )
