"""Finding a table in a saved or pasted spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from legion.core.refusals import Refusal
from roster.moving_in.columns import kind_of

MAX_COLUMNS = 200
_MOST_TITLE_ROWS = 50
_SEARCHED_FOR_HEADINGS = 50_000
_DELIMITERS = "\t,;|:^~"
_SEP_LINE = re.compile(r'"?sep=(.)"?[\t,; ]*\n', re.IGNORECASE)
_STRATEGY_LABEL = re.compile(r"^(?:\[\w{1,9}\]|[^\w\n]){0,9}strat", re.IGNORECASE | re.MULTILINE)
# What spreadsheets put round a value to stop it being taken for a formula or a number.
_GUARDED = re.compile(r"""'(?=[-=+@]|\d+$)(.*)|="([^"]*)"$""", re.DOTALL)
_INVISIBLE = re.compile("[\u200b\ufeff]")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    line: int
    cells: list[str]

    @property
    def place(self) -> str:
        """A cell may hold several lines, so a spreadsheet and a text box count differently."""
        return f"Row {self.number}" + (f" (line {self.line})" if self.line != self.number else "")


def find_table(text: str) -> Iterator[Row] | None:
    """The row of headings and the filled rows below it, or None if the text isn't a table."""
    named = _SEP_LINE.match(text)
    start = named.end() if named else 0
    top = text[:_SEARCHED_FOR_HEADINGS]
    best: tuple[int, str, int] | None = None
    for delimiter in (named[1] if named else "") + _DELIMITERS:
        for index, row in enumerate(islice(_rows(top, start, delimiter), _MOST_TITLE_ROWS)):
            kinds = set(filter(None, map(kind_of, row.cells[:MAX_COLUMNS])))
            if len(kinds) > (best[0] if best else 0) and _are_headings(kinds, top):
                best = len(kinds), delimiter, index
    if best is None:
        return None
    return map(_within_limit, islice(_rows(text, start, best[1]), best[2], None))


def _are_headings(kinds: set[str], text: str) -> bool:
    named = {kind for kind in kinds if not kind.startswith("move ")}
    if {"name", "kind"} <= named:
        return True
    if kinds & {"strategy", "moves", "move 1"} and "finisher" in named:
        return len(named) > 3 or "name" in named
    # One sheet may set its attributes out as a small table, with its list below.
    return "name" in named and len(named) > 2 and not _STRATEGY_LABEL.search(text)


def _within_limit(row: Row) -> Row:
    if any(row.cells[MAX_COLUMNS:]):
        raise Refusal(f"{row.place} has more than {MAX_COLUMNS} columns, which is the limit.")
    return Row(row.number, row.line, row.cells[:MAX_COLUMNS])


def _rows(text: str, start: int, delimiter: str) -> Iterator[Row]:
    """The csv module would drop the quotes of "Boxcar" Goliath, which is pasted unescaped."""
    mark = re.escape(delimiter)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{mark}\n]*+))({mark}|\n|\Z)')
    number = 1
    line = first_line = 2 if start else 1
    cells: list[str] = []
    for found in cell.finditer(text, start):
        in_quotes, bare, end = found.groups()
        cells.append(_tidy(bare if in_quotes is None else in_quotes.replace('""', '"')))
        line += found[0].count("\n")
        if end != delimiter:
            if any(cells):
                yield Row(number, first_line, cells)
            number, first_line, cells = number + 1, line, []


def _tidy(cell: str) -> str:
    if not cell:
        return cell
    cell = _INVISIBLE.sub("", cell).replace("\xa0", " ").strip()
    guarded = _GUARDED.match(cell)
    return (guarded[1] or guarded[2]) if guarded else cell
