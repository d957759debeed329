"""Which lines of a post belong to which label."""

import re
from dataclasses import dataclass, field

from legion.engine.sheets.entries import has_level_suffix
from legion.engine.sheets.escapes import quoted
from legion.engine.sheets.figures import figure_in
from legion.engine.sheets.keywords import (
    LISTS,
    NO_FIELD,
    NUMBERS,
    ONE_LINE,
    PROFILE,
    PROSE,
    kind_of,
)
from legion.engine.sheets.labels import Field
from legion.engine.sheets.lines import RULE, Line
from legion.engine.sheets.numbering import unmarked
from legion.engine.sheets.privacy import FIRST_PERSON, Subject, is_secret
from legion.engine.sheets.prose import Reading, end_of, reading_of
from legion.engine.sheets.rows import Row, Rows, is_prose, is_speech, moves_in
from legion.engine.sheets.sheet import Remark
from legion.engine.sheets.spelling import find_move

ESSENTIALS = ("name", "STR", "SPD", "AGY", "finisher", "strategy")
_NUMBERED = re.compile(r"\d{1,2}[.)]")
_UNKNOWN_LABEL = re.compile(r"[-*• ]{0,3}([^\W\d][^:]{0,40}):(?: |$)")
_MOST_NICKNAMES = 20


@dataclass(slots=True)
class Layout:
    fields: list[Field] = field(default_factory=list)
    loose: list[Line] = field(default_factory=list)
    """The lines that belong to no label."""
    rules: list[Line] = field(default_factory=list)
    """The dividing lines that aren't inside prose."""
    doubts: list[Remark] = field(default_factory=list)
    """How each line was read that could have been dialogue or a field."""

    def of(self, *kinds: str) -> list[Field]:
        return [found for found in self.fields if found.kind in kinds]


def unknown_label(line: Line) -> str | None:
    found = _UNKNOWN_LABEL.match(line.text)
    return found[1].strip() if found else None


def lay_out(lines: list[Line]) -> Layout:
    return _Reader(Rows(lines)).read()


class _Reader:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._subject = Subject(rows)
        self._layout = Layout()
        self._current: Field | None = None
        self._prose: Field | None = None
        """The current field if it runs on, or one that goes on after a short interruption."""
        self._speakers: set[str] = set()
        self._missing = set(ESSENTIALS)
        self._is_below_the_sheet = False

    def read(self) -> Layout:
        layout = self._layout
        for index, row in enumerate(self._rows.all):
            self._take(row, index)
        known = [found for found in layout.fields if found.kind not in NO_FIELD]
        for found in layout.of(*PROSE, "fact"):
            end = end_of(found, is_last=not known or found.line >= known[-1].line)
            for line in found.body[end:]:
                (layout.rules if line.text == RULE else layout.loose).append(line)
            del found.body[end:]
        layout.loose.sort(key=lambda line: line.start)
        layout.rules.sort(key=lambda line: line.start)
        return layout

    def _take(self, row: Row, index: int) -> None:
        current, line = self._current, row.line
        if line.text == RULE:
            self._divide(line)
        elif row.heading and not _is_unnamed(current, row):
            self._subject.open_section(row.heading)
            if current and current.kind in LISTS and not any(one.firm for one in row.fields):
                current.body.append(line)
            else:
                self._leave(line)
                self._prose = None
        elif current and current is self._prose:
            self._take_in_prose(row, index, current)
        elif row.fields and self._is_labelled(row, index):
            self._open(row, index)
        elif current and (current.kind in LISTS or self._is_more_of_a_fact(current, index)):
            current.body.append(line)
        elif current and _is_another_nickname(current, line):
            nickname = unmarked(line.text, bare_numbers=False).text
            current.value = f"{current.value}, {nickname}" if current.value else nickname
            current.body.append(line)
            self._keep_public(current, line.typed, self._rows.moves_listed[index])
        elif current and _is_value_of(current, line):
            current.value, current.line = line.text.removeprefix("• "), line.number
            current.body.append(line)
            self._keep_public(current, line.typed, moves_in(current.value))
        elif self._prose and self._resumes(row, index):
            kind = "persona" if self._prose.kind == "fact" else self._prose.kind
            start = Line(line.number, "", start=line.start, end=line.start)
            rest = Field(kind, self._prose.label, line.number, "", True, body=[line], whole=start)
            rest.value_start = line.start
            self._layout.fields.append(rest)
            self._current = self._prose = rest
        else:
            self._leave(line)
            self._prose = None

    def _leave(self, line: Line) -> None:
        self._layout.loose.append(line)
        self._current = None

    def _divide(self, line: Line) -> None:
        current = self._current
        self._is_below_the_sheet = not self._missing
        if current and current is self._prose:
            current.body.append(line)
            return
        self._subject.divide(is_below_the_sheet=self._is_below_the_sheet)
        self._layout.rules.append(line)
        if current and current.kind in LISTS:
            current.body.append(line)
        elif current and (current.value or current.body):
            self._current = None

    def _take_in_prose(self, row: Row, index: int, prose: Field) -> None:
        reading = Reading.PROSE
        if row.fields:
            reading = reading_of(self._rows, index, prose, self._speakers)
        if row.kind == "fact" and self._subject.is_personal(row.fields[0], index):
            reading = Reading.LABEL
        if reading in (Reading.LABEL, Reading.FIELD):
            found = row.fields[0]
            if reading is Reading.FIELD and (prose.body or is_speech(found)):
                self._doubt(row, f"as a field of its own, and not as part of {quoted(prose.label)}")
            if prose.body and prose.body[-1].text == RULE:
                self._subject.divide(is_below_the_sheet=self._is_below_the_sheet)
            self._open(row, index)
        elif is_secret(row.line.typed, self._rows.moves_listed[index], prose.kind):
            self._leave(row.line)
            if self._rows.moves_listed[index] or row.line.text.endswith("?"):
                self._prose = None
        else:
            if reading is Reading.DIALOGUE:
                self._doubt(row, f"as part of {quoted(prose.label)}, and not as a field of its own")
            self._speakers.update(found.label for found in row.fields[:1])
            prose.body.append(row.line)

    def _doubt(self, row: Row, how: str) -> None:
        message = f"{quoted(row.line.text)} was read {how}."
        self._layout.doubts.append(Remark(row.line.number, message))

    def _open(self, row: Row, index: int) -> None:
        for found in row.fields:
            if found.kind == "description":
                found.kind = self._described()
            self._subject.judge(found, index)
            if found.kind in (*PROFILE, "fact"):
                moves = self._rows.moves_listed[index] if found.kind == "fact" else 0
                self._keep_public(found, found.whole.typed, moves or moves_in(found.value))
            found.afterthought = self._is_below_the_sheet
            self._missing.discard(found.kind)
            self._layout.fields.append(found)
            if found.kind in PROSE or (found.kind == "fact" and not found.value):
                self._prose, self._speakers = found, set()
            elif self._prose and not _may_interrupt(found, self._prose):
                self._prose = None
            self._current = found

    def _described(self) -> str:
        """What a plain "Description:" describes."""
        above = self._layout.fields[-1].kind if self._layout.fields else ""
        if above == "finisher":
            return "finisher_description"
        is_of_a_fact = above == "fact" and "finish" in self._layout.fields[-1].label.lower()
        return above if is_of_a_fact or above in ("entrance", "signature_moves") else "persona"

    def _keep_public(self, found: Field, typed: str, moves: int) -> None:
        if found.kind in (*PROFILE, "fact") and is_secret(typed, moves, found.kind):
            found.kind = "private"

    def _is_labelled(self, row: Row, index: int) -> bool:
        """Whether a line that starts like a label isn't really part of whatever is above it."""
        current, found = self._current, row.fields[0]
        if found.kind in ("case", "other_list"):
            return True
        if current and current.kind in LISTS:
            return self._ends_the_list(current, row, index)
        if self._is_speech_after_a_secret(row):
            return False
        if found.kind in ("fact", "other") and not (found.firm or found.usual):
            # "Age - 44" is a label on a sheet that has "Height - 6'2".
            is_alike = current and (current.value or current.body) and not current.firm
            return bool(is_alike and not is_speech(found))
        if self._prose and not found.firm and is_prose(row) and not found.value[:1].isupper():
            return False
        return not _is_unnamed(current, row)

    def _ends_the_list(self, current: Field, row: Row, index: int) -> bool:
        found, text = row.fields[0], row.line.text
        numbered = bool(_NUMBERED.match(text))
        if not found.usual:
            if find_move(found.label) or found.label.endswith((",", ";")):
                return False
            # "Swan Song: Level 3" has a key word, but may well be a move.
            if (
                found.kind in (*NO_FIELD, current.kind)
                or kind_of(found.label, firm=False) == "fact"
            ):
                is_entry = numbered or not found.firm or moves_in(text)
                return not (is_entry or self._rows.moves_follow[index])
        if found.kind == "level_list" or found.firm:
            return not (numbered and found.kind == "level_list")
        is_label = found.kind == "strategy" or (found.kind == "finisher" and found.value)
        return not (has_level_suffix(text.rstrip(",;")) or (numbered and not is_label))

    def _is_more_of_a_fact(self, current: Field, index: int) -> bool:
        line = self._rows.all[index].line
        if current.kind != "fact" or line.gap or current.value_start is None:
            return False
        goes_on = line.text[0].islower() or unmarked(line.text, bare_numbers=False).style
        return bool(goes_on) and not is_secret(line.typed, self._rows.moves_listed[index], "fact")

    def _resumes(self, row: Row, index: int) -> bool:
        """After one of the handler's details, talk of "I" is taken to be the handler's too."""
        if is_secret(row.line.typed, self._rows.moves_listed[index], "fact"):
            return False
        if self._is_speech_after_a_secret(row):
            return True
        is_after_theirs = self._current is None or self._current.kind in ("private", "other")
        return is_prose(row) and not (is_after_theirs and FIRST_PERSON.search(row.line.text))

    def _is_speech_after_a_secret(self, row: Row) -> bool:
        """A line such as "Fan on Twitter: Boo!" is left out of a promo, but doesn't end it."""
        is_after = self._current is None or self._current.kind == "private"
        is_in_a_promo = self._prose is not None and self._prose.kind == "promo"
        return is_after and is_in_a_promo and row.kind == "fact" and is_speech(row.fields[0])


def _may_interrupt(found: Field, prose: Field) -> bool:
    is_brief = found.kind in ONE_LINE or (found.kind in NO_FIELD and bool(found.value))
    return is_brief and (prose.kind in ("persona", "promo") or not prose.value)


def _is_unnamed(current: Field | None, row: Row) -> bool:
    """A wrestler may be called Power, on the line below "Name:"."""
    if not current or current.kind not in ("name", "finisher") or current.value:
        return False
    if not row.fields:
        return True
    found = row.fields[0]
    if not found.usual:
        return not (found.firm or (found.value and found.kind not in NO_FIELD))
    return current.firm and not (found.value or found.firm or found.kind in (*LISTS, "attributes"))


def _is_another_nickname(current: Field, line: Line) -> bool:
    if current.kind != "nicknames" or len(current.body) == _MOST_NICKNAMES:
        return False
    return bool(unmarked(line.text, bare_numbers=False).style) and not (current.value and line.gap)


def _is_value_of(current: Field, line: Line) -> bool:
    if current.value or current.kind == "attributes" or unknown_label(line):
        return False
    if current.kind in NUMBERS:
        return figure_in(line.text.removeprefix("• ")) is not None
    return True
