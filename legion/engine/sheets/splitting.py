"""Telling several sheets apart when they are pasted one after another."""

from bisect import bisect_left

from legion.engine.decoding import normalise_line_ends
from legion.engine.sheets.figures import figure_in
from legion.engine.sheets.keywords import LISTS, NUMBERS, PROSE
from legion.engine.sheets.labels import Field
from legion.engine.sheets.layout import ESSENTIALS, Layout, lay_out
from legion.engine.sheets.lines import RULE, plain_lines

_FEWEST_ESSENTIALS = 3
_RECORD = (*NUMBERS, "champion")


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
    rules = [0, *(rule.number for rule in layout.rules)]
    starts: list[int] = []
    sheet: dict[str, Field] = {}
    opening = 0
    for position, index in enumerate(marks):
        found = fields[index]
        ahead = [fields[later] for later in marks[position : position + len(ESSENTIALS)]]
        if found.kind in sheet and _starts_another(sheet, ahead):
            opening, line = _opening(fields, rules, opening, marks[position - 1], index)
            if line > (starts[-1] if starts else fields[0].label_line):
                starts.append(line)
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


def _opening(
    fields: list[Field], rules: list[int], previous: int, last: int, repeated: int
) -> tuple[int, int]:
    """The next sheet's first field and first line: at or above the first label that repeats."""
    # A name just above the next attributes is theirs, even if the sheet before had none.
    is_nearer = fields[repeated].label_line - fields[last].line < _space_above(fields, last)
    if fields[last].kind == "name" and last > previous and is_nearer:
        last, repeated = _last_essential(fields, previous, last), last
    top = fields[repeated].label_line
    between = range(last + 1, repeated)
    rule = rules[bisect_left(rules, top) - 1]
    if rule >= fields[last].line:
        below = [index for index in between if fields[index].label_line > rule]
        kinds = {fields[index].kind for index in below}
        # Prose below a line may be the last section of the sheet above. A record never is.
        if not kinds.isdisjoint(_RECORD) or kinds.isdisjoint((*PROSE, *LISTS)):
            return min(below, default=repeated), rule + 1
    opens_with = fields[previous].label.lower()
    opening = next((i for i in between if fields[i].label.lower() == opens_with), repeated)
    opening = _top_of_paragraph(fields, previous, range(last + 1, opening))
    return opening, fields[opening].label_line


def _top_of_paragraph(fields: list[Field], previous: int, between: range) -> int:
    """Short fields between two sheets go with the nearer, and with the first if neither is."""
    given = {found.kind for found in fields[previous : between.start]}
    top = best = between.stop
    while top > between.start and fields[top - 1].kind not in (*PROSE, *LISTS, "case"):
        top -= 1
        is_second = fields[top].kind in given and fields[top].kind in _RECORD
        if _space_above(fields, top) + is_second > _space_above(fields, best):
            best = top
    return best


def _last_essential(fields: list[Field], previous: int, before: int) -> int:
    return next((i for i in range(before - 1, previous, -1) if _is_essential(fields[i])), previous)


def _space_above(fields: list[Field], index: int) -> int:
    above = fields[index - 1]
    body = [line for line in above.body[-3:] if line.text != RULE]
    return fields[index].label_line - (body[-1].number if body else above.line)
