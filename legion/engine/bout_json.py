"""Bouts and wrestlers as JSON values, in the format of docs/command-line.md."""

import json
from collections.abc import Sequence
from difflib import get_close_matches
from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeVar

from legion.engine.bout import (
    MAX_DICE,
    MAX_WRESTLERS,
    RULES_VERSION,
    Bout,
    MatchType,
    Rules,
    line_up_problem,
)
from legion.engine.checks import Check
from legion.engine.errors import RuleError
from legion.engine.legality import MAX_LIST, MAX_NAME_LENGTH, wrestler_problems
from legion.engine.moves import Move
from legion.engine.wrestler import Wrestler

MAX_PROBLEMS = 200
_MAX_QUOTED = 40
_LARGEST_NUMBER = 10**15
# Past this, a strategy list is refused unread: its entries' own faults would only bury the cause.
_LONGEST_LIST_READ = 10 * MAX_LIST
_MISSING = object()
_SYNONYMS = {"strength": "str", "speed": "spd", "agility": "agy", "moves": "strategy"}
# A long card names the same few moves a million times, so they share their objects.
_shared_move = lru_cache(maxsize=1024)(Move)

_Choice = TypeVar("_Choice", bound=StrEnum)


def wrestler_to_json(wrestler: Wrestler) -> dict[str, Any]:
    return {
        "name": wrestler.name,
        "hp": wrestler.hp,
        "str": wrestler.strength,
        "spd": wrestler.speed,
        "agy": wrestler.agility,
        "finisher": wrestler.finisher,
        **({"champion": True} if wrestler.champion else {}),
        "strategy": [{"name": move.name, "level": move.level} for move in wrestler.strategy],
    }


def bout_to_json(bout: Bout) -> dict[str, Any]:
    """Defaults are written out, so that a stored bout doesn't depend on them."""
    data: dict[str, Any] = {
        "type": bout.type.value,
        "elimination": bout.elimination,
        "rules": {"check": bout.rules.check.value, "version": bout.rules.version},
    }
    if bout.seed is not None:
        data["seed"] = bout.seed
    if bout.dice is not None:
        data["dice"] = list(bout.dice)
    data["sides"] = [[wrestler_to_json(wrestler) for wrestler in side] for side in bout.sides]
    return data


def wrestler_from_json(data: object) -> Wrestler:
    """Raises `RuleError`, with all that is wrong, unless this is a legal wrestler."""
    reader = _Reader()
    wrestler = reader.wrestler(data, "wrestler")
    reader.judge_wrestlers()
    reader.stop_if_wrong()
    return wrestler


def bout_from_json(data: object) -> Bout:
    """Raises `RuleError`, with all that is wrong, unless this is a legal bout."""
    return _Reader().bout(data)


class _Reader:
    """Each method notes what is wrong and returns a stand-in, so that the reading can go on.

    `path` is where a value stands in the bout, as in `sides[0][1].hp`.
    """

    def __init__(self) -> None:
        self.problems: list[str] = []
        self.well_formed: dict[str, Wrestler] = {}

    def bout(self, data: object) -> Bout:
        optional = ("elimination", "rules", "seed", "dice")
        fields = self.fields(data, "The bout", ("type", "sides"), optional)
        match_type = self.choice(fields["type"], "type", MatchType.SINGLES)
        elimination = self.flag(fields["elimination"], "elimination")
        rules = self.rules(fields["rules"])
        seed = None if fields["seed"] is _MISSING else self.text(fields["seed"], "seed")
        dice = None if fields["dice"] is _MISSING else self.dice(fields["dice"])
        sides = self.sides(fields["sides"])
        if self.problems:
            self.judge_wrestlers()
        self.stop_if_wrong()
        return Bout(match_type, sides, elimination, rules, seed, dice)

    def rules(self, data: object) -> Rules:
        fields = self.fields(data, "rules", (), ("check", "version"))
        return Rules(
            self.choice(fields["check"], "rules.check", Check.LOWEST),
            self.number(fields["version"], "rules.version", RULES_VERSION),
        )

    def dice(self, data: object) -> tuple[int, ...]:
        values = self.items(data, "dice", "die values", MAX_DICE)
        return tuple(self.number(value, f"dice[{index}]") for index, value in enumerate(values))

    def sides(self, data: object) -> tuple[tuple[Wrestler, ...], ...]:
        sides = [
            self.items(side, f"sides[{index}]", "wrestlers", MAX_WRESTLERS)
            for index, side in enumerate(self.items(data, "sides", "sides", MAX_WRESTLERS))
        ]
        sizes = [len(side) for side in sides]
        if sum(sizes) > MAX_WRESTLERS and (too_many := line_up_problem(MatchType.TAG, sizes)):
            self.note(too_many)
            return ()
        return tuple(
            tuple(self.wrestler(one, f"sides[{index}][{place}]") for place, one in enumerate(side))
            for index, side in enumerate(sides)
        )

    def wrestler(self, data: object, path: str) -> Wrestler:
        problems_before = len(self.problems)
        required = ("name", "hp", "str", "spd", "agy", "finisher", "strategy")
        fields = self.fields(data, path, required, ("champion",))
        wrestler = Wrestler(
            name=self.text(fields["name"], f"{path}.name"),
            hp=self.number(fields["hp"], f"{path}.hp"),
            strength=self.number(fields["str"], f"{path}.str"),
            speed=self.number(fields["spd"], f"{path}.spd"),
            agility=self.number(fields["agy"], f"{path}.agy"),
            finisher=self.text(fields["finisher"], f"{path}.finisher"),
            strategy=self.strategy(fields["strategy"], f"{path}.strategy"),
            champion=bool(self.flag(fields["champion"], f"{path}.champion")),
        )
        if len(self.problems) == problems_before:
            self.well_formed[path] = wrestler
        return wrestler

    def strategy(self, data: object, path: str) -> tuple[Move, ...]:
        entries = self.items(data, path, "moves", MAX_LIST, read_up_to=_LONGEST_LIST_READ)
        return tuple(self.move(entry, f"{path}[{index}]") for index, entry in enumerate(entries))

    def move(self, data: object, path: str) -> Move:
        fields = self.fields(data, path, ("name", "level"), ())
        name = self.text(fields["name"], f"{path}.name")
        level = self.number(fields["level"], f"{path}.level")
        return _shared_move(name, level) if len(name) <= MAX_NAME_LENGTH else Move(name, level)

    def judge_wrestlers(self) -> None:
        """The rules that `Bout` applies, for when there is no bout to apply them."""
        for path, wrestler in self.well_formed.items():
            for finding in wrestler_problems(wrestler):
                self.note(f"{path}: {finding.message}")

    # JSON's own kinds of value

    def fields(
        self, data: object, path: str, required: Sequence[str], optional: Sequence[str]
    ) -> dict[str, object]:
        known = (*required, *optional)
        fields = dict.fromkeys(known, _MISSING)
        if not isinstance(data, dict):
            self.wrong(data, path, f"an object with the keys {', '.join(known)}")
            return fields
        for key, value in data.items():
            if key not in known:
                self.note(f"{path} has an unknown key, {_quote(key)}. {_advice(key, known)}")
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
            self.note(f"{path} can't be {_quote(data)}. {_advice(data, list(choices))}")
        return default

    # Problems

    def wrong(self, data: object, path: str, wanted: str) -> None:
        if data is not _MISSING:
            self.note(f"{path} must be {wanted}, not {_describe(data)}.")

    def note(self, problem: str) -> None:
        if len(self.problems) == MAX_PROBLEMS:
            raise RuleError([*self.problems, f"There are more than these {MAX_PROBLEMS} problems."])
        self.problems.append(problem)

    def stop_if_wrong(self) -> None:
        if self.problems:
            raise RuleError(self.problems)


def _advice(word: object, known: Sequence[str]) -> str:
    folded = str(word)[:_MAX_QUOTED].strip().casefold()
    if nearest := get_close_matches(_SYNONYMS.get(folded, folded), known, n=1):
        return f'Did you mean "{nearest[0]}"?'
    return f"The choices are {', '.join(known)}."


def _quote(word: object) -> str:
    text = str(word)
    short = text if len(text) <= _MAX_QUOTED else text[:_MAX_QUOTED] + "..."
    return json.dumps(short, ensure_ascii=not short.isprintable())


def _describe(data: object) -> str:
    if isinstance(data, str):
        return f"the text {_quote(data)}"
    if isinstance(data, int) and abs(data) >= _LARGEST_NUMBER:
        return "a huge number"
    if data is None or isinstance(data, int | float):
        return json.dumps(data)
    return "a list" if isinstance(data, list) else "an object"
