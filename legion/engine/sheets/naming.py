"""Which move each entry means."""

from collections import defaultdict
from dataclasses import dataclass

from legion.engine.legality import name_problem
from legion.engine.moves import MOVE_LEVELS, Move
from legion.engine.phrases import either
from legion.engine.sheets.entries import OWN_MOVE, Entry
from legion.engine.sheets.escapes import quoted
from legion.engine.sheets.sheet import MAX_REMARKS, Remarks
from legion.engine.sheets.spelling import find_move, misspelt_move, move_key, nearest_moves


@dataclass(frozen=True, slots=True)
class Choice:
    """An entry and its move, which is None where a problem has been reported."""

    entry: Entry
    move: Move | None = None
    original: Move | None = None
    """The catalogue move, under the catalogue's name."""

    @property
    def keys(self) -> set[str]:
        return self.entry.keys | ({move_key(self.original.name)} if self.original else set())


class MoveNames:
    """What a whole sheet says about its moves, so that each need be explained only once."""

    def __init__(self, strategy: list[Entry], listed: list[Entry], remarks: Remarks) -> None:
        self._remarks = remarks
        self._spelling: dict[str, str] = {}
        self._renames: dict[str, str] = {}
        self._listed: defaultdict[str, set[int]] = defaultdict(set)
        self._suffixed: defaultdict[str, set[int]] = defaultdict(set)
        self._mentioned: set[str] = set()
        self._comparisons_left = MAX_REMARKS
        for entry in (*strategy, *listed):
            key = move_key(entry.name)
            self._spelling.setdefault(key, entry.name)
            if entry.renames:
                self._renames.setdefault(key, entry.renames)
            if entry.level is not None and not find_move(entry.name):
                self._suffixed[key].add(entry.level)
        for entry in listed:
            for key in entry.keys:
                self._listed[key].update([entry.level] if entry.level else [])

    def choose(self, entry: Entry) -> Choice:
        if problem := name_problem(entry.name, "The name of this move"):
            self._remarks.problem(entry.line, problem)
            return Choice(entry)
        if entry.level is not None and entry.level not in MOVE_LEVELS:
            message = f"{quoted(entry.name)} is at level {entry.level}; levels go from 1 to 5."
            self._remarks.problem(entry.line, message)
            return Choice(entry)
        if entry.exact and entry.level:
            return Choice(entry, Move(entry.name, entry.level))
        key = move_key(entry.name)
        standing = find_move(entry.renames or entry.name) or find_move(self._renames.get(key, ""))
        return self._from_catalogue(entry, standing) if standing else self._own(entry)

    def _from_catalogue(self, entry: Entry, standing: tuple[Move, ...]) -> Choice:
        key, name = move_key(entry.name), standing[0].name
        levels = [move.level for move in standing]
        if entry.level is not None and entry.level not in levels:
            self._remarks.problem(
                entry.line,
                f"{name} is a level {either(levels)} move, not level {entry.level}. Correct the "
                f"level or, for a move of your own, write (Level {entry.level}, {OWN_MOVE}) "
                "after it in the strategy list.",
            )
            return Choice(entry)
        stated = self._listed[key] or self._suffixed[key] or self._listed[move_key(name)]
        level = self._one_level(entry, name, [n for n in levels if n in stated] or levels)
        if entry.aside:
            message = f"This was read as {name}; {quoted(entry.aside)} was left out."
            self._remarks.warn(entry.line, message)
        own_name = name if key == move_key(name) else self._spelling[key]
        return Choice(entry, Move(own_name, level), Move(name, level))

    def _own(self, entry: Entry) -> Choice:
        key = move_key(entry.name)
        stated = self._listed[key] or self._suffixed[key]
        levels = sorted(stated & MOVE_LEVELS.keys())
        if not levels and entry.level is None:
            if not stated:
                self._report_unknown(entry)
            return Choice(entry)
        move = Move(self._spelling[key], self._one_level(entry, entry.name, levels))
        if self._worth_comparing(key):
            for near in misspelt_move(move.name):
                self._remarks.warn(
                    entry.line,
                    f"{quoted(move.name)} was read as a move of your own. Did you mean "
                    f"{near.name}?",
                )
        return Choice(entry, move)

    def _one_level(self, entry: Entry, name: str, levels: list[int]) -> int:
        if entry.level is not None:
            return entry.level
        if len(levels) > 1:
            self._remarks.warn(
                entry.line,
                f"{name} can be level {either(levels)}, and was read as level {levels[0]}. "
                f"Write (Level {levels[0]}) or (Level {levels[-1]}) after it to say which.",
            )
        return levels[0]

    def _worth_comparing(self, key: str) -> bool:
        if key in self._mentioned:
            return False
        self._mentioned.add(key)
        self._comparisons_left -= 1
        return self._comparisons_left >= 0

    def _report_unknown(self, entry: Entry) -> None:
        self._comparisons_left -= 1
        nearest = nearest_moves(entry.aside or entry.name) if self._comparisons_left >= 0 else []
        hint = f" Did you mean {either(nearest)}?" if nearest else ""
        self._remarks.problem(
            entry.line,
            f"{quoted(entry.name)} is not in the move catalogue.{hint} For a move of your own, "
            "give its level, such as (Level 3).",
        )
