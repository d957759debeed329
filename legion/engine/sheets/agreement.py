"""Checking that a sheet's LEVEL lists, or its plain list of moves, agree with its strategy."""

from collections.abc import Set
from difflib import get_close_matches

from legion.engine.phrases import either
from legion.engine.sheets.escapes import quoted
from legion.engine.sheets.naming import Choice
from legion.engine.sheets.sheet import Remarks
from legion.engine.sheets.spelling import find_move, move_key


def check_agreement(
    strategy: list[Choice], listed: list[Choice], levels: Set[int | None], remarks: Remarks
) -> None:
    """`levels` are those that have a list, with None for a list of moves of any level."""
    by_key: dict[str, list[Choice]] = {}
    for choice in listed:
        for key in choice.keys:
            by_key.setdefault(key, []).append(choice)
    # Lists that only give levels to names that need one don't claim to be the whole move set.
    whole = any(len(find_move(choice.entry.name)) == 1 for choice in listed) or len(levels) > 3
    used: set[Choice] = set()
    for choice in _first_of_each(strategy):
        namesakes = [other for key in choice.keys for other in by_key.get(key, ())]
        same = [other for other in namesakes if _may_be_the_same(choice, other)]
        used.update(same or namesakes)
        if choice.move is None or same:
            continue
        name, level, line = quoted(choice.move.name), choice.move.level, choice.entry.line
        if namesakes:
            others = sorted({other.move.level for other in namesakes if other.move})
            remarks.problem(
                line,
                f"{name} is level {level} here, but line {namesakes[0].entry.line} lists it at "
                f"level {either(others)}.",
            )
        elif whole and (level in levels or None in levels):
            where = f"the LEVEL {level} list" if level in levels else "the list of moves"
            remarks.problem(line, f"{name} is in the strategy list, but not in {where}.")
        elif whole:
            remarks.warn(line, f"{name} is a level {level} move; there is no LEVEL {level} list.")
    misspelt = [move_key(choice.entry.name)[:60] for choice in strategy if choice.move is None]
    for choice in _first_of_each(listed):
        if choice.move is None or choice in used:
            continue
        if not get_close_matches(move_key(choice.entry.name), misspelt[:10], 1, 0.8):
            remarks.problem(
                choice.entry.line,
                f"{quoted(choice.move.name)} is listed as a level {choice.move.level} move, but "
                "the strategy list doesn't use it.",
            )


def _may_be_the_same(choice: Choice, other: Choice) -> bool:
    return not (choice.move and other.move) or choice.move.level == other.move.level


def _first_of_each(choices: list[Choice]) -> list[Choice]:
    first: dict[object, Choice] = {}
    for choice in choices:
        first.setdefault(choice.move or choice.entry.name, choice)
    return list(first.values())
