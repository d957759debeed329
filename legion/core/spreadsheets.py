"""CSV downloads that open cleanly in a spreadsheet, with text kept as text."""

import csv
import io
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

Cell = str | int | float | None
MAX_FILE_NAME_LENGTH = 100
# Some spreadsheets skip leading space, and some take the full-width signs for the plain ones.
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")
# What would be turned into a number, a date, a time or a truth value: 007, 3-16, 1E5, TRUE.
_VALUE = re.compile(r"[$£€(.]?\d[\d\s.,:/%)-]*(e[+-]?\d+)?|true|false", re.IGNORECASE)


def _guarded(cell: Cell) -> Cell:
    is_at_risk = isinstance(cell, str) and (_FORMULA.match(cell) or _VALUE.fullmatch(cell))
    return f"'{cell}" if is_at_risk else cell


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Pass figures as numbers, not strings. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def csv_download(title: str, rows: Iterable[Iterable[Cell]]) -> HttpResponse:
    """The file is named after the end of `title`, in letters, digits and hyphens alone."""
    name = slugify(title, allow_unicode=True)[-MAX_FILE_NAME_LENGTH:].strip("-") or "table"
    disposition = content_disposition_header(True, f"{name}.csv")
    return HttpResponse(
        csv_bytes(rows),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
