"""A post's lines with their labels, and what the lines round each one say about it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from legion.engine.legality import MAX_LIST
from legion.engine.sheets.entries import read_entry
from legion.engine.sheets.headings import orders_fields
from legion.engine.sheets.keywords import NO_FIELD, ONE_LINE
from legion.engine.sheets.labels import Field, fields_across, fields_on
from legion.engine.sheets.lines import RULE, Line
from legion.engine.sheets.lists import SIGN_OFF
from legion.engine.sheets.numbering import comma_parts, numbered_pieces, unmarked
from legion.engine.sheets.spelling import find_move

_SECTION = r"(?:info|information|details|section|stuff|questions|profile|stats|application)"
_BEHIND = r"behind the (?:character|wrestler|keyboard|screen)"
_HANDLERS_HEADING = re.compile(
    r"\W*(?:(?:about )?(?:the )?(?:handler|ooc|out of character|player|writer|role ?player)"
    rf"(?:['’]?s)?(?:\W{{1,3}}\w+\)?)??(?: {_SECTION})?|(?:your|personal|contact|real life)"
    rf"(?: \w+)? {_SECTION}|about (?:you|yourself|me)|(?:the )?(?:\w+ )?{_BEHIND})"
    r"(?: \([^()]*\))?[^\w.!?]*",
    re.IGNORECASE,
)
_HEADING = re.compile(
    rf"\W*(?:(?:[\w'’-]+ ){{1,2}}{_SECTION}|(?:about )?(?:the|your) (?:wrestler|character)"
    r"|in[- ](?:ring|character)|(?:the )?basics)(?: \([^()]*\))?[^\w.!?]*",
    re.IGNORECASE,
)
_ITS_WRESTLER = re.compile(r"(?<!behind the )(?:wrestler|(?<!of )character|superstar)", re.I)
_SENTENCE_END = re.compile(r"[.!?…][\"”'’*)\]]{0,3}$|\*$")
_LONGEST_HEADING = 60
_LONGEST_MOVE = 80


@dataclass(slots=True)
class Row:
    line: Line
    fields: list[Field]

    @property
    def kind(self) -> str:
        return self.fields[0].kind if self.fields else ""

    @property
    def is_known(self) -> bool:
        """Whether it starts with the label of one of a sheet's fields."""
        return self.kind not in ("", *NO_FIELD)

    @property
    def heading(self) -> str:
        """Whose section it opens: "handler", "wrestler" or nobody's."""
        text = self.line.text
        if len(text) > _LONGEST_HEADING or (self.fields and self.fields[0].value):
            return ""
        if _HANDLERS_HEADING.fullmatch(text) and not _ITS_WRESTLER.search(text):
            return "" if moves_in(text) else "handler"
        is_title = text.isupper() or text.istitle() or text.lower().endswith(("info", "ring", ":"))
        is_heading = not self.is_known and _HEADING.fullmatch(text)
        return "wrestler" if is_heading and (is_title or _ITS_WRESTLER.search(text)) else ""


def is_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:])) or len(text.split(maxsplit=9)) > 9


def is_speech(found: Field) -> bool:
    """Whether the label could be a speaker, and the value what they say."""
    return len(found.label.split()) < 4 and is_sentence(found.value)


@lru_cache(maxsize=256)
def moves_in(text: str) -> int:
    """How many moves the line lists."""
    pieces = (unmarked(piece, bare_numbers=False) for _, piece in numbered_pieces([Line(0, text)]))
    parts = (part for piece in pieces for part in comma_parts(piece.text, MAX_LIST))
    entries = (read_entry(part, 0) for part in islice(parts, MAX_LIST) if len(part) < _LONGEST_MOVE)
    return sum(bool(one.level or one.renames or find_move(one.name)) for one in entries)


class Rows:
    """Each list has an entry for each row, and is only worked out if it is asked for."""

    def __init__(self, lines: list[Line]) -> None:
        self.all = _labelled(lines)

    @cached_property
    def stated(self) -> Counter[str]:
        """How many times each kind of label has a value that is plainly not speech."""
        fields = (found for row in self.all for found in row.fields)
        return Counter(found.kind for found in fields if found.firm and not is_speech(found))

    @cached_property
    def next_label(self) -> list[Field | None]:
        following: list[Field | None] = [None]
        for row in self.all[:0:-1]:
            following.append(row.fields[0] if row.fields else following[-1])
        return following[::-1]

    @cached_property
    def prose_follows(self) -> list[bool]:
        return self._prose_follows(in_a_promo=False)

    @cached_property
    def promo_follows(self) -> list[bool]:
        """In a promo, a line of dialogue is prose even if it is the last."""
        return self._prose_follows(in_a_promo=True)

    def _prose_follows(self, *, in_a_promo: bool) -> list[bool]:
        follows = [False] * len(self.all)
        for index in range(len(self.all) - 1, 0, -1):
            above, row = self.all[index - 1], self.all[index]
            if row.line.text == RULE:
                follows[index - 1] = follows[index]
            elif above.kind in ONE_LINE and not above.fields[-1].value and not row.fields:
                follows[index - 1] = follows[index]  # this line is the value of the label above
            elif row.kind in (*ONE_LINE, "fact") and row.fields[0].firm:
                is_last_word = in_a_promo and row.kind == "fact"
                # A fact in a paragraph of its own doesn't start a block of particulars.
                is_aside = row.kind == "fact" and bool(row.line.gap) and follows[index]
                is_said = is_speech(row.fields[0]) and (is_last_word or follows[index])
                follows[index - 1] = is_said or (is_aside and any(map(is_speech, above.fields)))
            else:
                follows[index - 1] = is_prose(row)
        return follows

    @cached_property
    def moves_follow(self) -> list[bool]:
        """Whether there is a move on the row, or below it and above the next known label."""
        follows, below = [], False
        for row in reversed(self.all):
            follows.append(below or bool(_moves_on(row)))
            below = follows[-1] and not row.is_known
        return follows[::-1]

    @cached_property
    def moves_listed(self) -> list[int]:
        """How many moves are in the list that the row is part of, or is the heading of."""
        runs: list[list[int]] = []
        is_in_a_list = False
        for row in self.all:
            item, moves = unmarked(row.line.text, bare_numbers=False), _moves_on(row)
            is_entry = bool(moves or (item.style and row.line.text != RULE))
            if not (is_entry and is_in_a_list) or row.is_known or item.number == 1:
                runs.append([])
            runs[-1].append(moves)
            is_in_a_list = is_entry
        listed = [total for run in runs for total in [sum(run)] * len(run)]
        for index, row in enumerate(self.all[:-1]):
            if row.line.text.endswith(":") and not (row.is_known or self.all[index + 1].is_known):
                listed[index] = listed[index + 1]
        return listed


def is_prose(row: Row) -> bool:
    text = row.line.text
    if row.heading or (SIGN_OFF.match(text) and len(text) < _LONGEST_HEADING):
        return False
    if row.fields and row.fields[0].firm:
        return row.kind in ("fact", "other") and is_sentence(text) and not is_speech(row.fields[0])
    if row.is_known:
        said = row.fields[0].value or text
        return row.kind in (*ONE_LINE, "STR", "SPD") and is_sentence(said) and not said[0].isdigit()
    is_long = not row.fields and len(text.split(maxsplit=4)) > 3
    return row.kind != "private" and (is_sentence(text) or is_long)


def _moves_on(row: Row) -> int:
    in_value = moves_in(row.fields[0].value) if row.fields else 0
    return in_value if row.is_known else max(in_value, moves_in(row.line.text))


def _labelled(lines: list[Line]) -> list[Row]:
    rows, orders = [], orders_fields(lines)
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        fields = []
        if index - 1 in orders:
            fields = [orders[index - 1]]
            fields[0].whole = line
        elif "\t" in line.text or "|" in line.text or "/" in line.text:
            header, colon, values = line.text.partition(":")
            if colon and values:
                fields = fields_across(header.strip(), values.strip(), line)
            elif index < len(lines) and not any(c.isdecimal() for c in header):
                fields = fields_across(header, lines[index].text, lines[index])
                index += bool(fields)
                for found in fields:
                    found.label_line = line.number
        rows.append(Row(line, fields or fields_on(line)))
    return rows
