"""Keeping the handler's own details and secret orders out of the public fields.

Whatever is in doubt is taken to be private: it is then only shown back to whoever pasted it.
"""

import re

from legion.engine.sheets.keywords import (
    NO_FIELD,
    PROFILE,
    could_be_the_handlers,
    is_ring_name,
    label_key,
    names_the_wrestler,
)
from legion.engine.sheets.labels import Field
from legion.engine.sheets.rows import Rows, is_speech

_PRIVATE_WORDS = re.compile(
    r"\w@[\w-]{1,60}\.\w|\w#\d{4}\b|\+\d[\d ]{9,14}|\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b|\booc\b"
    r"|\b(?:discord|e-?mail|time ?zone|handler|(?<!(?:er['’]s|.ers) )real name)(?: \w{1,10})? ?"
    r"(?:\[/\w{1,9}\]|\*\*)?:|\byour (?:discord|e-?mail|time ?zone|real name)(?: \w{1,10})?\?"
    r"|\b(?:how old are you|your (?:name|age)|where do you live)\?\S{0,9} [^.!?…*]{1,40}$"
    r"|^\W{0,9}(?:discord|e-?mail|time ?zone) \S{1,40}$|discord\.(?:gg|com)"
    r"|\b(?:my|me on|me at|me by) (?:discord|e-?mail|time ?zone)\b|\bhandled by\b"
    r"|\b(?:can|may) (?:we|others) .{0,30}\byour (?:character|wrestler)"
    r"|\bdid you (?:find|hear)(?: out)?(?: about| of)? (?:us|legion|th(?:e|is) (?:e-?)?fed)\b"
    r"|\b(?:hp|foe|turn|finisher) ?[<>≤≥]=? ?\d|^\W{0,9}case\b.{0,40}[<>=≤≥≠]",
    re.IGNORECASE,
)
FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b")
# A form asks these of the handler too.
_ASKED_OF_BOTH = ("nicknames", "hometown", "persona", "style")
_CONTACTS = ("discord", "email", "contact", "timezone")
_MOST_MOVES = {"signature_moves": 7, "fact": 2}
_MOST_MOVES_IN_PROSE = 4


def is_secret(typed: str, moves: int, kind: str) -> bool:
    """Whether a line, in a list of so many moves, can't be part of this kind of field."""
    return moves > _MOST_MOVES.get(kind, _MOST_MOVES_IN_PROSE) or bool(_PRIVATE_WORDS.search(typed))


class Subject:
    """Whether the post, as it is read, is speaking of the wrestler or of the handler."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        names = [found for row in rows.all for found in row.fields if found.kind == "name"]
        self._has_several_names = len(names) > 1
        self._has_a_ring_name = any(is_ring_name(found.label) for found in names)
        self._is_named = self._is_the_wrestler = self._is_under_a_heading = False
        self._last_private: Field | None = None

    def open_section(self, heading: str) -> None:
        self._is_under_a_heading = heading == "handler"
        self._is_the_wrestler, self._last_private = heading == "wrestler", None

    def divide(self, *, is_below_the_sheet: bool) -> None:
        """A line straight below a heading only underlines it."""
        if self._last_private:
            self._is_under_a_heading, self._last_private = False, None
        if is_below_the_sheet:
            self._is_the_wrestler = False

    def judge(self, found: Field, index: int) -> None:
        """Makes the field private if it may be the handler's."""
        if self._is_the_handlers(found, index):
            found.kind = "private"
        if found.kind == "private" or self._is_outranked(found):
            self._is_the_wrestler, self._last_private = False, found
        elif found.kind not in NO_FIELD:
            self._is_named = self._is_named or found.kind == "name"
            self.open_section("wrestler")

    def _is_the_handlers(self, found: Field, index: int) -> bool:
        if found.kind == "name":
            if self._is_under_a_heading:
                return self._is_their_name(found, index)
            return not is_ring_name(found.label) and self._only_contacts_follow(index)
        if names_the_wrestler(found.label):
            return False
        if found.kind == "fact":
            return not self._is_the_wrestler or self.is_personal(found, index)
        if self._is_under_a_heading and label_key(found.label) != "gimmick":
            return found.kind in _ASKED_OF_BOTH or label_key(found.label) in ("music", "appearance")
        above = self._last_private
        is_beside_theirs = above is not None and (not self._is_named or above.line == found.line)
        return is_beside_theirs and found.kind in ("hometown", "nicknames")

    def _is_outranked(self, found: Field) -> bool:
        return found.kind == "name" and self._has_a_ring_name and not is_ring_name(found.label)

    def _is_their_name(self, found: Field, index: int) -> bool:
        """Nothing need mark the end of the handler's section but the wrestler's own `Name:`."""
        above, below = self._last_private, self._rows.next_label[index]
        if is_ring_name(found.label) or (above and found.whole.gap > above.whole.gap):
            return False
        if self._has_several_names:
            return not above or not below or below.kind in (*NO_FIELD, *_ASKED_OF_BOTH, "name")
        return not above and below is not None and below.kind == "private"

    def _only_contacts_follow(self, index: int) -> bool:
        """Whether a name has ways to reach its owner, and then comes another name."""
        has_contacts = False
        for row in self._rows.all[index + 1 : index + 9]:
            if row.is_known:
                return has_contacts and row.kind == "name"
            has_contacts |= any(label_key(found.label) in _CONTACTS for found in row.fields)
        return False

    def is_personal(self, found: Field, index: int) -> bool:
        """An age is the wrestler's only among the wrestler's other particulars."""
        if not could_be_the_handlers(found.label) or is_speech(found):
            return False
        below = self._rows.next_label[index]
        if below and below.kind == "private" and not below.whole.gap:
            return True
        above = self._rows.all[index - 1] if index else None
        if above and above.kind in ("name", "fact", *PROFILE) and not found.whole.gap:
            return above.kind == "promo"
        if above and above.heading == "wrestler":
            return False
        if self._rows.prose_follows[index]:
            return bool(FIRST_PERSON.search(self._rows.all[index + 1].line.text))
        return not self._has_more_to_say(index)

    def _has_more_to_say(self, index: int) -> bool:
        """Whether the post goes on to the wrestler's other fields."""
        rows = self._rows.all[index + 1 : index + 9]
        labelled = (row for row in rows if row.is_known or row.kind == "private" or row.heading)
        return next((row.is_known for row in labelled), False)
