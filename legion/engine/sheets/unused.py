"""Whatever no field took, to be shown back. Nothing counts as used unless its reader says so."""

from bisect import bisect_right
from itertools import accumulate

from legion.engine.sheets.escapes import literal
from legion.engine.sheets.keywords import NO_FIELD
from legion.engine.sheets.labels import Field
from legion.engine.sheets.layout import Layout
from legion.engine.sheets.lines import RULE, Line
from legion.engine.sheets.marks import Marks
from legion.engine.sheets.sheet import MAX_REMARKS, Remark, Remarks


def unused_of(
    layout: Layout, marks: Marks, remarks: Remarks, first_line: int
) -> tuple[Remark, ...]:
    """Also tells `marks` of the values that were kept as plain text."""
    left: list[tuple[int, str]] = []
    loose = {line.start: line for line in (*layout.loose, *remarks.lines_left) if line.text != RULE}
    for found in layout.fields:
        lines = [line for line in found.body if line.text != RULE]
        if remarks.has_used(found):
            _note_marks(found, [line for line in lines if line.start not in loose], marks)
        elif found.value_start is None and found.kind not in ("case", "other_list", "strategy"):
            if found.value:
                left.append((found.whole.start, literal(f"{found.label}: {found.value}")))
        elif lines or _says_something(found):
            start, end = found.whole.start, max(one.end for one in (found.whole, *lines))
            for line in (found.whole, *lines):
                loose.pop(line.start, None)
            if found.kind in NO_FIELD:
                loose[start] = found.whole._replace(end=end)
            else:
                left.append((start, marks.prose(start, end)))
    left += [(start, marks.prose(start, end)) for start, end in _passages(loose, marks.source)]
    left += marks.addresses_left()
    ends = list(accumulate(len(line) + 1 for line in marks.source.split("\n")))
    unused = [
        Remark(first_line + bisect_right(ends, at), text) for at, text in sorted(left) if text
    ]
    if rest := unused[MAX_REMARKS:]:
        together = "\n".join(remark.message for remark in (unused[MAX_REMARKS - 1], *rest))
        unused[MAX_REMARKS - 1 :] = [Remark(unused[MAX_REMARKS - 1].line, together)]
    return tuple(unused)


def _says_something(found: Field) -> bool:
    """A form's blank "Manager (if any):" doesn't, but "Theme (Low Tide)" does."""
    has_an_aside = not found.firm and "(" in found.whole.text
    return bool(found.value) or has_an_aside or found.kind in (*NO_FIELD, "other_list")


def _note_marks(found: Field, lines: list[Line], marks: Marks) -> None:
    if found.keeps_marks:
        return
    if found.value and found.line == found.whole.number:
        start = found.whole.start if found.value_start is None else found.value_start
        marks.plain(found.whole.start, start, found.whole.end, found.whole.text)
    for line in lines:
        marks.plain(line.start, line.start, line.end, line.text)


def _passages(lines: dict[int, Line], source: str) -> list[tuple[int, int]]:
    """Lines with only space between them stay together."""
    spans: list[tuple[int, int]] = []
    for start, line in sorted(lines.items()):
        if spans and not source[spans[-1][1] : start].strip():
            start = spans.pop()[0]
        spans.append((start, line.end))
    return spans
