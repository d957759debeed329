"""What a rolled match comes to."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from legion.engine.events import Event, Fall, FallKind, event_from_json, event_to_json
from legion.engine.house.events import TimeExpired


@dataclass(frozen=True, slots=True)
class Result:
    winner: int | None
    """The index of the winning side, or None for a draw."""
    falls: tuple[Fall, ...]
    hp: Mapping[str, int]
    dice: tuple[tuple[int, int], ...]
    """Every roll, as (sides, value)."""
    events: tuple[Event, ...]

    @property
    def by(self) -> FallKind | Literal["draw"]:
        return "draw" if self.winner is None else self.falls[-1].by

    @property
    def winning_sides(self) -> tuple[int, ...]:
        return () if self.winner is None else (self.winner,)

    @property
    def drawn_sides(self) -> tuple[int, ...]:
        """Those still in the match when its time ran out."""
        last = self.events[-1]
        return last.sides if isinstance(last, TimeExpired) else ()


def result_to_json(result: Result) -> dict[str, Any]:
    return {
        "winner": result.winner,
        "falls": [asdict(fall) for fall in result.falls],
        "hp": dict(result.hp),
        "dice": [list(die) for die in result.dice],
        "events": [event_to_json(event) for event in result.events],
    }


def result_from_json(data: Mapping[str, Any]) -> Result:
    """The inverse of `result_to_json`, for results that Legion itself stored."""
    return Result(
        winner=data["winner"],
        falls=tuple(Fall(**fall) for fall in data["falls"]),
        hp=dict(data["hp"]),
        dice=tuple((sides, value) for sides, value in data["dice"]),
        events=tuple(event_from_json(event) for event in data["events"]),
    )
