"""Strategy lists that are still being worked on, where some entries may not be moves yet."""

from collections.abc import Iterable

from legion.engine.moves import Move
from legion.engine.sheets.layout import lay_out
from legion.engine.sheets.lines import Line, plain_lines
from legion.engine.sheets.sheet import Remarks
from legion.engine.sheets.strategy import strategy_of
from legion.engine.sheets.writer import format_strategy

Unfinished = list[Move | str]
"""Each entry in its place: a move, or the words that couldn't be read as one."""


def entries_of_sheet(text: str) -> Unfinished:
    return _entries(plain_lines(text))


def entries_of_list(text: str) -> Unfinished:
    lines = plain_lines(text)
    return _entries(lines if lay_out(lines).of("strategy") else [Line(1, "Strategy:"), *lines])


def _entries(lines: list[Line]) -> Unfinished:
    choices = strategy_of(lay_out(lines), Remarks()) or ()
    return [choice.move or choice.entry.typed for choice in choices]


def format_entry(entry: Move | str) -> str:
    return entry if isinstance(entry, str) else format_strategy([entry]).removeprefix("1. ")


def format_entries(entries: Iterable[Move | str]) -> str:
    return "\n".join(f"{place}. {format_entry(entry)}" for place, entry in enumerate(entries, 1))
