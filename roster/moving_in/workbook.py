"""An .xlsx or .ods workbook as text, which the preview shows and then sends back like any paste.

Each is read a row at a time. A reader that lays out a whole sheet first needs gigabytes for one
stray cell in a far corner.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from typing import TYPE_CHECKING
from zipfile import ZipFile

from legion.core.refusals import Refusal
from legion.engine.decoding import normalise_line_ends
from roster.moving_in.table import MAX_SHEETS, sheet_line

if TYPE_CHECKING:
    import odfdo

MAX_UNPACKED_BYTES = 16 * 1024 * 1024
MAX_CELLS = 500_000
_ADVICE = "Copy the roster into a new workbook, or paste its cells here."
_UNIT = re.compile(r'[#,0.]+([\\ ]*)"([^"]+)"')

_Sheet = tuple[str, Iterable[Iterable[str]] | None]
"""Its name, and its rows unless it is hidden."""


def text_of_workbook(data: bytes, most_characters: int) -> str:
    try:
        return _as_text(_sheets(data), _Allowance(most_characters))
    except Refusal:
        raise
    except Exception as error:  # A damaged file can raise anything, from any depth of its reader.
        raise Refusal(
            f"This file is damaged, or has a password. {_ADVICE}", field="file"
        ) from error


def _require_within(found: int, limit: int, what: str) -> None:
    if found > limit:
        raise Refusal(f"This workbook {what}, which is the limit. {_ADVICE}", field="file")


def _require_small(size: int) -> None:
    _require_within(size, MAX_UNPACKED_BYTES, f"unpacks to over {MAX_UNPACKED_BYTES // 1024**2} MB")


def _require_few_cells(cells: int) -> None:
    _require_within(cells, MAX_CELLS, f"spreads over more than {MAX_CELLS:,} cells")


class _Allowance:
    """Spent a cell at a time, since thousands of cells can share one long string."""

    def __init__(self, most_characters: int) -> None:
        self._most_characters, self._cells, self._characters = most_characters, 0, 0

    def read(self, row: Iterable[str]) -> list[str]:
        """Up to the last cell that has something in it."""
        cells, most = [], self._most_characters
        for cell in row:
            if cell:
                self._characters += len(cell)
                _require_within(self._characters, most, f"has over {most:,} characters")
            cells.append(cell and normalise_line_ends(cell))
        self._cells += max(1, len(cells))
        _require_few_cells(self._cells)
        while cells and not cells[-1]:
            cells.pop()
        return cells


def _as_text(sheets: Iterable[_Sheet], allowance: _Allowance) -> str:
    parts = []
    for number, (name, rows) in enumerate(sheets, start=1):
        _require_within(number, MAX_SHEETS, f"has more than {MAX_SHEETS} sheets")
        text = io.StringIO()
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
            map(allowance.read, rows or ())
        )
        if rows is None:
            parts.append(sheet_line(f"{name} (hidden)") + "\n")
        elif filled := text.getvalue().rstrip("\n"):
            parts.append(f"{sheet_line(name)}\n{filled}\n")
    return "\n".join(parts)


def _sheets(data: bytes) -> Iterator[_Sheet]:
    with ZipFile(io.BytesIO(data)) as archive:
        _require_small(sum(part.file_size for part in archive.infolist()))
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            return _excel_sheets(data)
        if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
            return _open_document_sheets(data)
    raise Refusal(
        "This is a document or a zip file, not an .xlsx or .ods workbook. "
        "Copy the text or the cells out of it, and paste them here.",
        field="file",
    )


def _excel_sheets(data: bytes) -> Iterator[_Sheet]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # Some programs state them wrongly.
        rows = ((_as_seen(cell.value, cell.number_format) for cell in row) for row in sheet.rows)
        yield sheet.title, rows if sheet.sheet_state == "visible" else None


def _as_seen(value: object, number_format: str | None = None) -> str:
    """Excel stores a value and its format, and not what they look like together."""
    from openpyxl.utils.escape import unescape

    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _figure(value, number_format or "")
        case date():
            return _day(value, (number_format or "dy").lower())
        case time():
            return f"{value:%H:%M:%S}".removesuffix(":00")
    return unescape(str(value))


def _figure(number: float, number_format: str) -> str:
    unit = _UNIT.match(number_format)
    suffix = unit[1].replace("\\", "") + unit[2] if unit else ""
    if number_format.endswith("%"):
        number, suffix = number * 100, "%"
    if digits := re.match(r"(#,##)?0(?:\.(0+))?", number_format):
        return f"{number:{',' if digits[1] else ''}.{len(digits[2] or '')}f}{suffix}"
    return f"{number:.15g}{suffix}"


def _day(day: date, number_format: str) -> str:
    """With the month in letters, which reads the same in every country."""
    parts = {"d": str(day.day), "m": f"{day:%b}", "y": str(day.year)}
    shown = " ".join(text for letter, text in parts.items() if letter in number_format)
    has_time = isinstance(day, datetime) and "h" in number_format
    return shown + (f" {day:%H:%M}" if has_time else "")


def _open_document_sheets(data: bytes) -> Iterator[_Sheet]:
    from odfdo import Document

    document = Document(io.BytesIO(data))
    for number, table in enumerate(document.body.tables):
        is_shown = document.get_table_displayed(number)
        yield table.name or "", _open_document_rows(table) if is_shown else None


def _open_document_rows(table: "odfdo.Table") -> Iterator[Iterable[str]]:
    table.rstrip(aggressive=True)  # A million empty rows may follow the last.
    _require_few_cells(table.width * table.height)
    # A run of spaces is stored as a number.
    _require_small(sum(int(str(run)) for run in table.xpath(".//text:s/@text:c")))
    for row in table.iter_rows():
        yield map(_shown_in, row.iter_cells())


def _shown_in(cell: "odfdo.Cell") -> str:
    """A cell has its text as it was shown, unless a script wrote it. A comment is no part of it."""
    text = "\n".join(part.inner_text for part in cell.children if part.tag == "text:p")
    for link in cell.get_elements("text:p//text:a"):
        text = text.replace(str(link), link.inner_text, 1)
    return text or _as_seen(cell.value)
