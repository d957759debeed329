"""What a rolled match comes to."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from legion.engine.events import Event, Fall, event_from_json, event_to_json


@dataclass(frozen=True, slots=True)
class Result:
    winner: int
    """The index of the winning side."""
    falls: tuple[Fall, ...]
    hp: Mapping[str, int]
    dice: tuple[tuple[int, int], ...]
    """Every roll, as (sides, value)."""
    events: tuple[Event, ...]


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
