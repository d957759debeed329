"""Reading the lines under a label as a list of moves, and telling where the list ends."""

import re
from collections.abc import Set
from dataclasses import dataclass
from itertools import islice

from legion.engine.legality import MOVES_KNOWN
from legion.engine.sheets.entries import Entry, read_entry
from legion.engine.sheets.escapes import quoted
from legion.engine.sheets.labels import Field
from legion.engine.sheets.lines import RULE, Line
from legion.engine.sheets.numbering import (
    comma_parts,
    has_bare_number,
    numbered_pieces,
    unmarked,
)
from legion.engine.sheets.sheet import Remarks
from legion.engine.sheets.spelling import find_move, misspelt_move, move_key

MOST_ENTRIES = 200
SIGN_OFF = re.compile(
    r"\W{0,3}(?:thanks?|thx|ty|cheers|regards|let me know|lmk|hope|sent from|good luck|edit|"
    r"last edited|posted|p\.?s|that['’]?s (?:it|all)|sorry|please|see you|any feedback)\b",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"\W{0,3}(?:none|n/?a|nil|nothing|no moves|empty)?\W{0,3}", re.IGNORECASE)
_TABLE_HEADER = re.compile(
    r"(?:(?:#|no\.?|order|slot)\t)?moves?(?: name)?(?:\t(?:level|lvl))?", re.I
)
_AND = re.compile(r"(?:and|&|then) ", re.IGNORECASE)
_MOST_WORDS_IN_A_NAME = 5


@dataclass(slots=True, eq=False)
class _Row:
    """A line of the list, or one numbered piece of a line."""

    line: Line
    text: str
    style: str
    number: int | None
    parts: list[str]


class ListReader:
    """Reads one list. `own_names` are the keys of moves that the sheet names elsewhere."""

    def __init__(self, found: Field, own_names: Set[str], remarks: Remarks) -> None:
        self._field = found
        self._own_names = own_names
        self._remarks = remarks
        self._taken: list[_Row] = []
        self._different: set[str] = set()
        self._entries: dict[str, Entry] = {}

    def entries(self) -> list[Entry]:
        waiting: list[_Row] = []
        rows = self._rows()
        for row in rows:
            if self._continues(row, waiting):
                self._settle_between(waiting, row)
                self._take(row)
                waiting = []
            else:
                waiting.append(row)
        self._settle_after(waiting)
        parts = ((row, part) for row in self._taken for part in row.parts)
        entries = []
        for row, part in islice(parts, MOST_ENTRIES + 1):
            number = row.number if len(row.parts) == 1 else None
            entries.append(entry := read_entry(part, row.line.number, number))
            if entry.aside and (entry.level is None or find_move(entry.name)):
                self._remarks.lines_left.append(row.line)
        taken = set(self._taken)
        self._remarks.lines_left += [row.line for row in rows if row.parts and row not in taken]
        if len(entries) <= MOST_ENTRIES:
            self._remarks.use(self._field)
        return entries

    def _rows(self) -> list[_Row]:
        found = self._field
        first = [found.whole._replace(text=found.value, gap=0)] if found.value else []
        lines = first + found.body[: MOST_ENTRIES * 2]
        bare = sum(has_bare_number(line.text) for line in lines) >= MOVES_KNOWN / 2
        rows: list[_Row] = []
        room = MOST_ENTRIES * 2
        self._remarks.lines_left += found.body[MOST_ENTRIES * 2 :]
        for count, (line, piece) in enumerate(numbered_pieces(lines), start=1):
            text, style, number = unmarked(piece, bare_numbers=bare)
            if piece == RULE:
                rows.append(_Row(line, RULE, "", None, []))
            elif not (_NOTHING.fullmatch(text) or _TABLE_HEADER.fullmatch(text)):
                row = _Row(line, text, style, number, comma_parts(text, room))
                room -= len(row.parts)
                if rows and not style:
                    self._mend_wrapped_name(rows[-1], row)
                if row.parts:
                    self._settle_commas(row, labelled=line in first and not style)
                    rows.append(row)
            if room <= 0 or count == MOST_ENTRIES * 2:
                self._remarks.lines_left += lines[lines.index(line) :]
                break
        return rows

    def _known(self, text: str) -> bool:
        if text not in self._entries:
            self._entries[text] = read_entry(text, 0)
        entry = self._entries[text]
        named = move_key(entry.name) in self._own_names or find_move(entry.name)
        return bool(entry.name and (named or entry.renames or entry.level is not None))

    def _mend_wrapped_name(self, above: _Row, row: _Row) -> None:
        """A line that was wrapped to fit a page may break in the middle of a name."""
        if not (above.parts and row.parts and above.text.endswith(above.parts[-1])):
            return
        if len(above.parts) == 1 and len(row.parts) == 1 and above.style != "number":
            return
        end, start = above.parts[-1], row.parts[0]
        whole = f"{end} {start}"
        if self._known(end) and self._known(start):
            return
        # A suffix or a comment makes anything look known, so those must not swallow a line.
        if self._known(whole) and not self._entries[whole].aside:
            above.parts[-1] = whole
            del row.parts[0]

    def _settle_commas(self, row: _Row, *, labelled: bool) -> None:
        """A comma parts two entries, unless it is in a name: Harrowing, Part Two."""
        if len(row.parts) < 2:
            return
        parts: list[str] = []
        for typed in row.parts:
            part = unmarked(typed, bare_numbers=False).text
            if (word := _AND.match(part)) and self._known(part[word.end() :]):
                part = part[word.end() :]
            if parts and self._is_one_name(parts[-1], part):
                parts[-1] += f", {part}"
            else:
                parts += self._last_two(part) if typed is row.parts[-1] else [part]
        # After a number or bullet, halves of a name that a LEVEL list has don't count as moves.
        known = sum(
            self._known(part) and not (row.style and move_key(part) in self._own_names)
            for part in parts
        )
        is_list = known > 1 or labelled or (not row.style and self._known(parts[0]))
        is_list = is_list or (not row.style and (row.text.endswith(",") or _is_run_of_names(parts)))
        row.parts = parts if is_list else [row.text.rstrip(",; ")]

    def _is_one_name(self, start: str, end: str) -> bool:
        whole = f"{start}, {end}"
        return self._known(whole) and move_key(self._entries[whole].name) in self._own_names

    def _last_two(self, part: str) -> list[str]:
        """Chop, Jab and Bulldog"""
        if not self._known(part) or self._entries[part].level is not None:
            for word in islice(re.finditer(" and | & ", part), 3):
                pair = [part[: word.start()], part[word.end() :]]
                if all(map(self._known, pair)):
                    return pair
        return [part]

    def _has_moves(self, row: _Row) -> bool:
        return bool(row.parts) and sum(map(self._known, row.parts)) * 2 >= len(row.parts)

    @property
    def _complete(self) -> bool:
        return len(self._different) >= MOVES_KNOWN

    def _continues(self, row: _Row, waiting: list[_Row]) -> bool:
        if not row.parts:
            return False
        if not self._taken:
            on_the_label = row.line.number == self._field.line and not _is_chatter(row.parts[0])
            looks_like_a_list = row.style == "number" or _is_run_of_names(row.parts)
            return self._has_moves(row) or looks_like_a_list or on_the_label
        last = self._taken[-1]
        if row.style == last.style == "number":
            counts_on = (row.number or 0) > (last.number or 0)
            return counts_on or self._has_moves(row) or self._is_close(row, waiting)
        if row.style and row.style == last.style:
            close = self._is_close(row, waiting) and not _is_chatter(row.text)
            return self._has_moves(row) or close
        if not self._has_moves(row):
            return not waiting and last.text.endswith(",") and not _is_chatter(row.parts[0])
        apart = any(not other.parts or _is_chatter(other.text) for other in waiting)
        return not (self._complete and (apart or (last.style and not row.style)))

    def _is_close(self, row: _Row, waiting: list[_Row]) -> bool:
        """Whether the row is spaced like those of the list so far."""
        usual = max((taken.line.gap for taken in self._taken[1:]), default=row.line.gap)
        return not waiting and row.line.gap <= usual

    def _take(self, row: _Row) -> None:
        self._taken.append(row)
        self._different.update(move_key(read_entry(part, 0).name) for part in row.parts)

    def _settle_between(self, rows: list[_Row], below: _Row) -> None:
        """Lines with more of the list below them are unknown moves, or else comments."""
        marked = bool((self._taken[-1] if self._taken else below).style)
        for row in rows:
            if not row.parts:
                continue
            if row.style or not (marked or _is_chatter(row.parts[0])):
                self._take(row)
            elif self._taken or not _is_chatter(row.parts[0]):
                self._leave_out(row)

    def _settle_after(self, rows: list[_Row]) -> None:
        """Below the last known move come misspelt moves, or the rest of the post."""
        in_reach = True
        for row in rows:
            if in_reach and row.parts and self._could_be_an_entry(row):
                wanted = self._field.level is None and not self._complete
                if wanted or misspelt_move(row.parts[0]):
                    self._take(row)
                    continue
                self._leave_out(row)
            elif self._taken and self._has_moves(row):
                self._leave_out(row)
            in_reach = False

    def _could_be_an_entry(self, row: _Row) -> bool:
        if _is_chatter(row.parts[0]) or (self._taken and row.style != self._taken[-1].style):
            return False
        return self._is_close(row, []) or bool(misspelt_move(row.parts[0]))

    def _leave_out(self, row: _Row) -> None:
        self._remarks.warn(
            row.line.number,
            f"{quoted(row.text)} doesn't seem to be part of the list, so it was left out.",
        )


def _is_run_of_names(parts: list[str]) -> bool:
    """So many short items are a list, even if none of them is a known move."""
    return sum(not _is_chatter(part) for part in parts) >= MOVES_KNOWN / 2


def _is_chatter(text: str) -> bool:
    """Whether this reads as a sentence or a heading, and not as the name of a move."""
    name = text.partition("(")[0]
    if SIGN_OFF.match(text) or not name or ":" in name or text.endswith(("?", "!")):
        return True
    return len(name.split(maxsplit=_MOST_WORDS_IN_A_NAME)) > _MOST_WORDS_IN_A_NAME
