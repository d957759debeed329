"""Telling several sheets apart when they are pasted one after another."""

from legion.engine.decoding import normalise_line_ends
from legion.engine.sheets.figures import figure_in
from legion.engine.sheets.labels import NUMBERS, Field
from legion.engine.sheets.layout import ESSENTIALS, Layout, lay_out
from legion.engine.sheets.lines import plain_lines

_FEWEST_ESSENTIALS = 3


def split_sheets(text: str) -> list[tuple[int, str]]:
    """Each sheet in the text, with the number of its first line. Blank text has none."""
    if not text.strip():
        return []
    lines = normalise_line_ends(text).split("\n")
    starts = [1, *later_sheets(lay_out(plain_lines(text)))]
    ends = [*starts[1:], len(lines) + 1]
    return [
        (start, "\n".join(lines[start - 1 : end - 1]))
        for start, end in zip(starts, ends, strict=True)
    ]


def later_sheets(layout: Layout) -> list[int]:
    """The lines on which a second and further sheets start."""
    fields = layout.fields
    marks = [index for index, found in enumerate(fields) if _is_essential(found)]
    starts: list[int] = []
    sheet: dict[str, Field] = {}
    opening = 0
    for position, index in enumerate(marks):
        found = fields[index]
        ahead = [fields[later] for later in marks[position : position + len(ESSENTIALS)]]
        if found.kind in sheet and _starts_another(sheet, ahead):
            opening = _opening(fields, opening, marks[position - 1], index)
            if fields[opening].label_line > max(starts, default=fields[0].label_line):
                starts.append(fields[opening].label_line)
            sheet = {early.kind: early for early in fields[opening:index] if _is_essential(early)}
        sheet.setdefault(found.kind, found)
    return starts


def _is_essential(found: Field) -> bool:
    if found.kind in NUMBERS and figure_in(found.value) is None:
        return False
    return found.kind in ESSENTIALS and bool(found.value or found.body)


def _starts_another(sheet: dict[str, Field], ahead: list[Field]) -> bool:
    following: dict[str, Field] = {}
    for found in ahead:
        if following.setdefault(found.kind, found) is not found:
            break
    if min(len(sheet), len(following)) < _FEWEST_ESSENTIALS:
        return False
    if "strategy" in sheet and "strategy" in following:
        return True
    # Without two lists it may be a summary, or a handler's own name above the wrestler's.
    name, other = sheet.get("name"), following.get("name")
    signed = ahead[0].afterthought and "finisher" not in following
    return bool(name and other and name.value != other.value and not signed)


def _opening(fields: list[Field], previous: int, last: int, repeated: int) -> int:
    """Where the next sheet opens: at or a little above the first label that repeats."""
    if fields[last].kind == "name" and last > previous:
        # A name just above the next attributes is theirs, even if the sheet before had none.
        above = fields[last - 1]
        end = above.body[-1].number if above.body else above.line
        if fields[repeated].label_line - fields[last].line < fields[last].label_line - end:
            return last
    opens_with = fields[previous].label.lower()
    between = range(last + 1, repeated)
    return next((i for i in between if fields[i].label.lower() == opens_with), repeated)
