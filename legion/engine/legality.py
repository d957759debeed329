"""What makes a wrestler legal. Sheets, bouts and the site's forms all ask here."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from legion.engine.moves import MOVE_LEVELS, Attribute, Move
from legion.engine.phrases import count_of
from legion.engine.wrestler import Wrestler

MIN_ATTRIBUTE, MAX_ATTRIBUTE = 1, 8
MIN_HP, MAX_HP = 1, 250
MOVES_KNOWN = 15
MIN_LIST, MAX_LIST = 15, 30
MAX_NAME_LENGTH = 120

# Controls, lone surrogates, and line and paragraph separators.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}


@dataclass(frozen=True, slots=True)
class Finding:
    """A broken rule or a warning, with the part of the wrestler that it concerns."""

    part: str
    """One of name, hp, STR, SPD, AGY, points, finisher and strategy."""
    message: str
    entry: int | None = None
    """The index in the strategy list, where one entry is at fault."""


def name_problem(name: str, what: str) -> str | None:
    """Why `name` won't do, if it won't. `what` starts the sentence: "The finisher"."""
    if not name.strip():
        return f"{what} is empty."
    if len(name) > MAX_NAME_LENGTH:
        return f"{what} is {len(name):,} characters long; the limit is {MAX_NAME_LENGTH}."
    if not name.isprintable() and any(unicodedata.category(c) in _UNPRINTABLE for c in name):
        return f"{what} has a line break or a control character in it."
    return None


def hp_problems(hp: int) -> Iterator[Finding]:
    if not MIN_HP <= hp <= MAX_HP:
        yield Finding("hp", f"HP is {hp}; it must be from {MIN_HP} to {MAX_HP}.")


def attribute_problems(attributes: Mapping[Attribute, int]) -> Iterator[Finding]:
    for name, value in attributes.items():
        if not MIN_ATTRIBUTE <= value <= MAX_ATTRIBUTE:
            yield Finding(
                name, f"{name} is {value}; it must be from {MIN_ATTRIBUTE} to {MAX_ATTRIBUTE}."
            )


def points_problems(attributes: Mapping[Attribute, int], allowance: int) -> Iterator[Finding]:
    spent = sum(attributes.values())
    if spent != allowance:
        gap = f"{spent - allowance} too many" if spent > allowance else f"{allowance - spent} short"
        yield Finding(
            "points", f"STR, SPD and AGY add up to {spent}, and must add up to {allowance}: {gap}."
        )


def strategy_problems(strategy: Sequence[Move]) -> Iterator[Finding]:
    if not MIN_LIST <= len(strategy) <= MAX_LIST:
        entries = count_of(len(strategy), "entry", "entries")
        yield Finding(
            "strategy", f"The strategy list has {entries}; it needs {MIN_LIST} to {MAX_LIST}."
        )
    yield from _variety_problems(strategy)
    for entry, move in enumerate(strategy):
        if problem := name_problem(move.name, f"The name of entry {entry + 1}"):
            yield Finding("strategy", problem, entry)
        if move.level not in MOVE_LEVELS:
            message = f"Entry {entry + 1} is at level {move.level}; levels go from 1 to 5."
            yield Finding("strategy", message, entry)
    for entry, (before, move) in enumerate(pairwise(strategy), start=1):
        if move == before:
            message = f"{move.name} comes twice in a row, as entries {entry} and {entry + 1}."
            yield Finding("strategy", message, entry)


def _variety_problems(strategy: Sequence[Move]) -> Iterator[Finding]:
    uses = Counter(strategy)
    # A short list with no repeats has been told all that it needs to know.
    if len(uses) == MOVES_KNOWN or len(uses) == len(strategy) < MIN_LIST:
        return
    moves = "1 move" if len(uses) == 1 else f"{len(uses):,} different moves"
    yield Finding("strategy", f"The strategy list uses {moves}; it must use exactly {MOVES_KNOWN}.")


def cap_problems(strategy: Sequence[Move], caps: Mapping[int, int]) -> Iterator[Finding]:
    """`caps` is the most moves that a season lets a wrestler take from a level."""
    for level, taken in sorted(Counter(move.level for move in set(strategy)).items()):
        if taken > caps.get(level, taken):
            message = f"This season allows {caps[level]} of level {level}; the list has {taken}."
            yield Finding("strategy", message)


def strategy_warnings(strategy: Sequence[Move]) -> Iterator[Finding]:
    if len(strategy) > 1 and strategy[0] == strategy[-1]:
        yield Finding(
            "strategy",
            f"The list starts and ends with {strategy[0].name}, so it is tried twice running "
            "when the list wraps round. That is legal.",
            len(strategy) - 1,
        )


def wrestler_problems(wrestler: Wrestler) -> Iterator[Finding]:
    """Every rule that a wrestler in a bout must keep. The points total is a rule of sheets."""
    if problem := name_problem(wrestler.name, "The name"):
        yield Finding("name", problem)
    yield from hp_problems(wrestler.hp)
    yield from attribute_problems(wrestler.attributes)
    if problem := name_problem(wrestler.finisher, "The finisher"):
        yield Finding("finisher", problem)
    yield from strategy_problems(wrestler.strategy)
