"""Telling `case:` lines, and the headings of further lists, from the rest of a sheet."""

import re
from collections.abc import Sequence

from legion.engine.house.cases import CHOICES, FIGURES, list_key
from legion.engine.house.corner import MAIN_LIST
from legion.engine.sheets.escapes import literal
from legion.engine.sheets.labels import Field, fields_on
from legion.engine.sheets.lines import Line
from legion.engine.sheets.spelling import find_move

_MARKER = r"(?:[-*•] |\d{1,2}[.)] ?)?"
_SUBJECT = "|".join((*FIGURES, *CHOICES))
_CASE = re.compile(
    rf"{_MARKER}(?:if )?(?P<line>case\b.{{0,40}}?[<>=≤≥≠].*|case ?:.*"
    rf"|(?:{_SUBJECT}) ?[<>=!≤≥≠].{{0,200}}\buse\b.*)",
    re.IGNORECASE,
)
_USED = re.compile(r"\buse\b ?:? ?(.+)", re.IGNORECASE)
_PLAIN_HEADING = re.compile(r"list ?: ?(?P<name>[^,;]+?):?", re.IGNORECASE)
_HEADINGS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:strategy list|strategy|list)(?: ?\d)? ?[-–—:(\t ] ?(?P<name>[^,;:()]+)\)?:?",
        r"(?P<name>[^,;:]+?) (?:strategy list|strategy|list):?",
        r"(?P<name>[^,;:]+):?",
    )
)
_LONGEST_HEADING = 200
_QUOTES = "\"'“”‘’"
_FIRST_ENTRY = re.compile(r"1[.)\t ]")


def orders_fields(lines: Sequence[Line]) -> dict[int, Field]:
    """By the index of their line. A list's `label` is its name."""
    fields = {
        index: Field("case", "case", line.number, found["line"], firm=bool(_USED.search(line.text)))
        for index, line in enumerate(lines)
        if (found := _CASE.fullmatch(line.text))
    }
    used = {_key(name[1]) for case in fields.values() if (name := _USED.search(case.value))}
    if used:
        used.add(_key(MAIN_LIST))
    is_below_a_list = False
    for index, line in enumerate(lines):
        if index in fields or len(line.text) > _LONGEST_HEADING:
            continue
        if not (used or "list" in line.text.lower() or "strat" in line.text.lower()):
            continue
        opens_a_list = any(_FIRST_ENTRY.match(one.text) for one in lines[index + 1 : index + 2])
        if heading := _heading(line, used, opens_a_list, is_below_a_list):
            fields[index] = heading
        kinds = {one.kind for one in ([heading] if heading else _usual_labels(line))}
        is_below_a_list = is_below_a_list or bool(kinds & {"strategy", "moves"})
    return fields


def _heading(line: Line, used: set[str], opens_a_list: bool, is_below_a_list: bool) -> Field | None:
    """`List: NAME` is always one. Looser forms need a `case:` line to name them, or a colon."""
    text, labels = line.text, _usual_labels(line)
    plain = _PLAIN_HEADING.fullmatch(text)
    if plain and (opens_a_list or not find_move(plain["name"])):
        return _list_called(plain["name"], line, firm=True)
    for pattern in _HEADINGS:
        if not (found := pattern.fullmatch(text)):
            continue
        is_bare = pattern is _HEADINGS[-1]
        if _key(found["name"]) in used:
            is_ambiguous = is_bare and (labels or find_move(found["name"]))
            if opens_a_list or not is_ambiguous:
                return _list_called(found["name"], line, firm=opens_a_list)
        elif is_below_a_list and not (is_bare or labels) and (opens_a_list or text.endswith(":")):
            return _list_called(found["name"], line, firm=False)
    return None


def _usual_labels(line: Line) -> list[Field]:
    return [found for found in fields_on(line) if found.usual]


def _list_called(typed: str, line: Line, *, firm: bool) -> Field:
    kind = "strategy" if _key(typed) == _key(MAIN_LIST) else "other_list"
    return Field(kind, literal(typed.strip(f" {_QUOTES}")), line.number, "", firm)


def _key(name: str) -> str:
    return list_key(literal(name.strip(f" .{_QUOTES}")))
