"""Reading JSON values that people wrote, and saying all that is wrong with them."""

import json
from collections.abc import Sequence
from difflib import get_close_matches
from enum import StrEnum
from typing import TypeVar

from legion.engine.errors import RuleError

MAX_PROBLEMS = 200
MISSING = object()
_MAX_QUOTED = 40
_LARGEST_NUMBER = 10**15
_SYNONYMS = {"strength": "str", "speed": "spd", "agility": "agy", "moves": "strategy"}

_Choice = TypeVar("_Choice", bound=StrEnum)


class JsonReader:
    """Each method notes what is wrong and returns a stand-in, so that the reading can go on.

    `path` is where a value stands, as in `sides[0][1].hp`.
    """

    def __init__(self) -> None:
        self.problems: list[str] = []

    def fields(
        self, data: object, path: str, required: Sequence[str], optional: Sequence[str]
    ) -> dict[str, object]:
        known = (*required, *optional)
        fields = dict.fromkeys(known, MISSING)
        if not isinstance(data, dict):
            self.wrong(data, path, f"an object with the keys {', '.join(known)}")
            return fields
        for key, value in data.items():
            if key not in known:
                self.note(f"{path} has an unknown key, {quote(key)}. {advice(key, known)}")
            elif value is not None or key in required:
                fields[key] = value
        for key in required:
            if key not in data:
                self.note(f'{path} has no "{key}".')
        return fields

    def items(
        self, data: object, path: str, of: str, limit: int, read_up_to: int = 0
    ) -> list[object]:
        if not isinstance(data, list):
            self.wrong(data, path, f"a list of {of}")
            return []
        if len(data) > max(limit, read_up_to):
            self.note(f"{path} has {len(data):,} {of}; the limit is {limit:,}.")
            return []
        return data

    def each(self, data: object, path: str, of: str, limit: int) -> list[tuple[object, str]]:
        """A list's items, each with its path."""
        items = self.items(data, path, of, limit)
        return [(item, f"{path}[{index}]") for index, item in enumerate(items)]

    def texts(self, data: object, path: str, of: str, limit: int) -> tuple[str, ...]:
        return tuple(self.text(*item) for item in self.each(data, path, of, limit))

    def text(self, data: object, path: str) -> str:
        if isinstance(data, str):
            return data
        self.wrong(data, path, "text in quotes")
        return ""

    def number(self, data: object, path: str, default: int = 0) -> int:
        # JSON has one kind of number, and some programs write 60 as 60.0.
        if isinstance(data, float) and data.is_integer():
            data = int(data)
        if isinstance(data, bool) or not isinstance(data, int):
            self.wrong(data, path, "a whole number")
        elif abs(data) >= _LARGEST_NUMBER:
            self.note(f"{path} is far out of range.")
        else:
            return data
        return default

    def flag(self, data: object, path: str) -> bool | None:
        if isinstance(data, bool):
            return data
        self.wrong(data, path, "true or false")
        return None

    def choice(self, data: object, path: str, default: _Choice) -> _Choice:
        choices = {choice.value: choice for choice in type(default)}
        if not isinstance(data, str):
            self.wrong(data, path, f"one of {', '.join(choices)}")
        elif data in choices:
            return choices[data]
        else:
            self.note(f"{path} can't be {quote(data)}. {advice(data, list(choices))}")
        return default

    # Problems

    def wrong(self, data: object, path: str, wanted: str) -> None:
        if data is not MISSING:
            self.note(f"{path} must be {wanted}, not {_describe(data)}.")

    def note(self, problem: str) -> None:
        if len(self.problems) == MAX_PROBLEMS:
            raise RuleError([*self.problems, f"There are more than these {MAX_PROBLEMS} problems."])
        self.problems.append(problem)

    def stop_if_wrong(self) -> None:
        if self.problems:
            raise RuleError(self.problems)


def advice(word: object, known: Sequence[str]) -> str:
    folded = str(word)[:_MAX_QUOTED].strip().casefold()
    if nearest := get_close_matches(_SYNONYMS.get(folded, folded), known, n=1):
        return f'Did you mean "{nearest[0]}"?'
    return f"The choices are {', '.join(known)}."


def quote(word: object) -> str:
    text = str(word)
    short = text if len(text) <= _MAX_QUOTED else text[:_MAX_QUOTED] + "..."
    return json.dumps(short, ensure_ascii=not short.isprintable())


def _describe(data: object) -> str:
    if isinstance(data, str):
        return f"the text {quote(data)}"
    if isinstance(data, int) and abs(data) >= _LARGEST_NUMBER:
        return "a huge number"
    if data is None or isinstance(data, int | float):
        return json.dumps(data)
    return "a list" if isinstance(data, list) else "an object"
