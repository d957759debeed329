"""Which lines of a post belong to which label."""

import re
from dataclasses import dataclass, field

from legion.engine.sheets.entries import has_level_suffix
from legion.engine.sheets.figures import figure_in
from legion.engine.sheets.headings import orders_fields
from legion.engine.sheets.labels import LISTS, NUMBERS, PROSE, Field, fields_across, fields_on
from legion.engine.sheets.lines import RULE, Line

ESSENTIALS = ("name", "STR", "SPD", "AGY", "finisher", "strategy")
_NUMBERED = re.compile(r"\d{1,2}[.)]")
_UNKNOWN_LABEL = re.compile(r"[-*• ]{0,3}([^\W\d][^:]{0,40}):(?: |$)")


@dataclass(slots=True)
class Layout:
    fields: list[Field] = field(default_factory=list)
    loose: list[Line] = field(default_factory=list)
    """The lines that belong to no label."""

    def of(self, *kinds: str) -> list[Field]:
        return [found for found in self.fields if found.kind in kinds]


def unknown_label(line: Line) -> str | None:
    found = _UNKNOWN_LABEL.match(line.text)
    return found[1].strip() if found else None


def lay_out(lines: list[Line]) -> Layout:
    layout = Layout()
    current: Field | None = None
    missing = set(ESSENTIALS)
    below_the_sheet = False
    for line, fields in _labelled(lines):
        if fields and not _belongs_to(current, line, fields[0]):
            for found in fields:
                found.afterthought = below_the_sheet
                missing.discard(found.kind)
            layout.fields += fields
            current = fields[-1]
        elif line.text == RULE:
            below_the_sheet = not missing
            if current and current.kind in LISTS:
                current.body.append(line)
            elif current and (current.value or current.body):
                current = None
        elif current and current.kind in (*LISTS, *PROSE):
            current.body.append(line)
        elif current and _is_value_of(current, line):
            current.value, current.line = line.text.removeprefix("• "), line.number
        else:
            layout.loose.append(line)
            current = None
    return layout


def _labelled(lines: list[Line]) -> list[tuple[Line, list[Field]]]:
    labelled, orders = [], orders_fields(lines)
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        fields = []
        if index - 1 in orders:
            fields = [orders[index - 1]]
        elif "\t" in line.text or "|" in line.text or "/" in line.text:
            header, colon, values = line.text.partition(":")
            if colon and values:
                fields = fields_across(header.strip(), values.strip(), line.number)
            elif index < len(lines) and not any(c.isdecimal() for c in header):
                fields = fields_across(header, lines[index].text, lines[index].number)
                index += bool(fields)
                for found in fields:
                    found.label_line = line.number
        labelled.append((line, fields or fields_on(line)))
    return labelled


def _belongs_to(current: Field | None, line: Line, found: Field) -> bool:
    """Whether a line that starts like a label is really part of the list or story above it."""
    if current is None:
        return False
    if found.kind in ("case", "other_list"):
        return current.kind in PROSE and not found.firm
    if current.kind in LISTS:
        numbered = bool(_NUMBERED.match(line.text))
        if found.kind == "level_list" or found.firm:
            return numbered and found.kind == "level_list"
        is_label = found.kind == "strategy" or (found.kind == "finisher" and found.value)
        return has_level_suffix(line.text) or (numbered and not is_label)
    if current.kind in PROSE and found.kind in NUMBERS and found.value:
        return figure_in(found.value) is None and len(found.value.split()) > 2
    # A wrestler may be called Power, on the line below "Name:".
    bare = not (found.value or found.firm or found.kind in (*LISTS, "attributes"))
    return bare and current.kind in ("name", "finisher") and current.firm and not current.value


def _is_value_of(current: Field, line: Line) -> bool:
    if current.value or current.kind == "attributes" or unknown_label(line):
        return False
    if current.kind in NUMBERS:
        return figure_in(line.text.removeprefix("• ")) is not None
    return True
