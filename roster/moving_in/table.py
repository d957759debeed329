"""Finding the tables in a saved or pasted spreadsheet, or in the sheets of a workbook."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from legion.core.refusals import Refusal
from roster.moving_in.columns import kind_of

MAX_COLUMNS = 200
MAX_SHEETS = 50
_MOST_TITLE_ROWS = 50
_SEARCHED_FOR_HEADINGS = 50_000
_DELIMITERS = "\t,;|:^~"
_SEP_LINE = re.compile(r'"?sep=([^" \n])"?[\t,; ]*\n', re.IGNORECASE)
_SHEET_LINE = re.compile(r"\[Sheet: ([^\t\n]*)\]")
_STRATEGY_LABEL = re.compile(
    r"^(?:\[\w{1,9}\]|[^\w\n]){0,9}strat(?:s?\b|eg)", re.IGNORECASE | re.MULTILINE
)
_LABEL_END = re.compile(r"[:=]| [-–\d]")
# What spreadsheets put round a value to stop it being taken for a formula or a number.
_GUARDED = re.compile(r"""'(?=[-=+@]|\d+$)(.*)|="([^"]*)"$""", re.DOTALL)
_INVISIBLE = re.compile("[\u200b\ufeff]")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    line: int
    cells: list[str]
    sheet: str = ""

    @property
    def place(self) -> str:
        """A cell may hold several lines, so a spreadsheet and a text box count differently."""
        if self.sheet:
            return f"Row {self.number} of {self.sheet}"
        return f"Row {self.number}" + (f" (line {self.line})" if self.line != self.number else "")

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(slots=True)
class Table:
    """Only rows with something in them."""

    sheet: str = ""
    titles: list[Row] = field(default_factory=list)
    headings: Row | None = None
    """None for a workbook's sheet that is about something else."""
    rows: list[Row] = field(default_factory=list)


def sheet_line(name: str) -> str:
    """What stands above each of a workbook's sheets, once they are one text."""
    return f"[Sheet: {' '.join(name.split())}]"


def find_tables(text: str) -> list[Table]:
    """One for each sheet of a workbook; otherwise one, or none if the text isn't a spreadsheet."""
    if _SHEET_LINE.match(text):
        return [_table(rows, _best_headings(rows), name) for name, rows in _sheets(text)]
    named = _SEP_LINE.match(text)
    start = named.end() if named else 0
    top = text[:_SEARCHED_FOR_HEADINGS]
    has_list = bool(_STRATEGY_LABEL.search(top))
    found = {}
    for delimiter in (named[1] if named else "") + _DELIMITERS:
        rows = list(islice(_rows(top, start, delimiter), _MOST_TITLE_ROWS))
        # "Name: Ann" starts a sheet, and isn't two headings.
        if best := _best_headings(rows, has_list=has_list, fewest=2 if delimiter == ":" else 1):
            found[delimiter] = best
    if not found:
        return []
    delimiter = max(found, key=lambda one: _fit(found[one]))
    return [_table(list(_rows(text, start, delimiter)), found[delimiter])]


def _sheets(text: str) -> list[tuple[str, list[Row]]]:
    sheets: list[tuple[str, list[Row]]] = [("", [])]
    above = 0
    for row in _rows(text, 0, "\t"):
        if len(row.cells) == 1 and (marked := _SHEET_LINE.fullmatch(row.cells[0])):
            if len(sheets) > MAX_SHEETS:
                raise Refusal(f"This has more than {MAX_SHEETS} sheets, which is the limit.")
            sheets.append((marked[1], []))
            above = row.number
        else:
            name, rows = sheets[-1]
            rows.append(replace(row, number=row.number - above, sheet=name))
    return [(name, rows) for name, rows in sheets if name or rows]


def _table(rows: list[Row], headings: Row | None, sheet: str = "") -> Table:
    if headings is None:
        return Table(sheet)
    at = [row.number for row in rows].index(headings.number)
    headings, *below = map(_within_limit, rows[at:])
    return Table(sheet, rows[:at], headings, below)


def _kinds(row: Row) -> set[str]:
    return set(filter(None, map(kind_of, row.cells[:MAX_COLUMNS])))


def _fit(headings: Row) -> tuple[int, int]:
    return len(_kinds(headings)), len(headings.filled)


def _best_headings(rows: Sequence[Row], *, has_list: bool = False, fewest: int = 1) -> Row | None:
    """`has_list` says that a line starts as a sheet's strategy list does."""
    top = rows[:_MOST_TITLE_ROWS]
    is_a_form = _is_a_form(top)
    candidates = (
        row for row in top if len(_kinds(row)) >= fewest and _are_headings(row, has_list, is_a_form)
    )
    return max(candidates, key=_fit, default=None)


def _is_a_form(rows: Sequence[Row]) -> bool:
    """Whether labels run down the side, as on a sheet, rather than along the top."""
    labels = {kind_of(_LABEL_END.split(row.filled[0], maxsplit=1)[0]) for row in rows} - {None}
    return len(labels) > 2 or 1 < len(labels) >= len(rows) / 2


def _are_headings(row: Row, has_list: bool, is_a_form: bool) -> bool:
    kinds = _kinds(row)
    named = {kind for kind in kinds if not kind.startswith("move ")}
    if {"name", "kind"} <= named:
        return True
    if kinds & {"strategy", "moves", "move 1"} and "finisher" in named:
        return len(named) > 3 or "name" in named
    # One sheet may set its attributes out as a small table, with its list below.
    if "name" not in named or has_list:
        return False
    # With little more than names, this might be somebody's row, or a form's first label.
    return len(named) > 2 or not (is_a_form or any(map(str.isdecimal, row.cells)))


def _within_limit(row: Row) -> Row:
    if any(row.cells[MAX_COLUMNS:]):
        raise Refusal(f"{row.place} has more than {MAX_COLUMNS} columns, which is the limit.")
    return replace(row, cells=row.cells[:MAX_COLUMNS])


def _rows(text: str, start: int, delimiter: str) -> Iterator[Row]:
    lines = io.StringIO(_with_stray_quotes_escaped(text[start:], delimiter))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = first_line = 2 if start else 1
    try:
        for number, cells in enumerate(reader, start=1):
            if any(tidy := [_tidy(cell) for cell in cells]):
                yield Row(number, line, tidy)
            line = first_line + reader.line_num
    except csv.Error:
        raise Refusal(f"A cell on line {line:,} is longer than any that can be stored.") from None


def _with_stray_quotes_escaped(text: str, delimiter: str) -> str:
    """Pasted cells aren't escaped, so "Boxcar" Goliath would lose its quotes."""
    end = re.escape(delimiter) + r"\n"
    opening_quote = rf'(?<![^{end}]) *+(?:"(?:[^"]++|"")*+" *+(?![^{end}])|("[^{end}]*+))'
    return re.sub(
        opening_quote,
        lambda cell: '"' + cell[1].replace('"', '""') + '"' if cell[1] else cell[0],
        text,
    )


def _tidy(cell: str) -> str:
    if not cell:
        return cell
    cell = _INVISIBLE.sub("", cell).replace("\xa0", " ").strip()
    guarded = _GUARDED.match(cell)
    return (guarded[1] or guarded[2] or "") if guarded else cell
