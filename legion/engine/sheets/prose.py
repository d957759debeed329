"""Where prose ends: at something that is plainly the sheet's next label."""

import re
from collections.abc import Set
from enum import Enum, auto

from legion.engine.sheets.figures import figure_in
from legion.engine.sheets.keywords import LISTS, NUMBERS, ONE_LINE, PROSE, kind_of
from legion.engine.sheets.labels import Field
from legion.engine.sheets.lines import RULE, Line
from legion.engine.sheets.lists import SIGN_OFF
from legion.engine.sheets.numbering import unmarked
from legion.engine.sheets.rows import Rows, is_sentence, is_speech

_SCENE_BREAK = re.compile(r"[*.~•·#]|\[hr", re.IGNORECASE)
_SIGNATURE_LINE = re.compile(r"-- ?|_{5,}")
_MOST_IN_A_SIGN_OFF = 3
_LONGEST_SIGN_OFF = 200


class Reading(Enum):
    """What a line that starts like a label is, in prose. The last two were in doubt."""

    PROSE = auto()
    LABEL = auto()
    DIALOGUE = auto()
    FIELD = auto()


def reading_of(rows: Rows, index: int, prose: Field, speakers: Set[str]) -> Reading:
    """`speakers` are the labels that this prose has kept so far."""
    row = rows.all[index]
    found = row.fields[0]
    follows = (rows.promo_follows if prose.kind == "promo" else rows.prose_follows)[index]
    if not row.is_known:
        return Reading.PROSE if _keeps(prose, found, follows, speakers) else Reading.LABEL
    if (is_prose := _is_plainly_prose(rows, index, prose)) is None:
        has_spoken = is_speech(found) and (found.label in speakers or rows.stated[found.kind])
        # A manager earns a card in the ring, so one with a name isn't lost to the line below.
        is_named = found.kind == "manager" and found.value.istitle() and not is_speech(found)
        is_dialogue = has_spoken or (follows and not (is_named and prose.kind != "promo"))
        return Reading.DIALOGUE if is_dialogue else Reading.FIELD
    return Reading.PROSE if is_prose else Reading.LABEL


def _is_plainly_prose(rows: Rows, index: int, prose: Field) -> bool | None:
    """None if the line could be either."""
    row = rows.all[index]
    found, kind, text = row.fields[0], row.kind, row.line.text
    if kind in ("case", "other_list"):
        return not (found.firm or (rows.stated["case"] and rows.moves_follow[index]))
    if kind in LISTS:
        return not (found.firm or rows.moves_follow[index]) and is_sentence(text)
    if kind in NUMBERS:
        below = rows.all[index + 1].line.text if index + 1 < len(rows.all) else ""
        is_talk = len(found.value.split()) > 2 or not found.firm or is_sentence(found.value)
        return is_talk and figure_in(found.value or below.removeprefix("• ")) is None
    if kind in ("name", "finisher"):
        said = is_speech(found) or (not (found.firm or found.value) and is_sentence(text))
        return None if said and rows.stated[kind] and not _is_a_name(found) else False
    if not found.firm and is_sentence(text) and not found.value[:1].isupper():
        return True  # "Music — that was his first love."
    if len(row.fields) > 1:
        return False
    if kind in PROSE:
        # "Man in Riot Gear: Stop!" has more than its key words.
        is_a_speaker = prose.kind == "promo" and kind_of(found.label, firm=False) != kind
        return None if is_a_speaker and not found.usual else False
    if kind in ONE_LINE:
        return False if _is_a_particular(found, prose) else None
    is_talk = kind in ("champion", "attributes") and len(found.value.split()) > 2
    return None if is_talk and is_sentence(found.value) else False


def _is_a_name(found: Field) -> bool:
    """A line such as "Name: Kaboom!" may open the next sheet, but "Wrestler: No!" is speech."""
    words = found.value.split()
    if found.label.lower() in ("wrestler", "character"):
        return len(words) > 1 and found.value.istitle()
    return 0 < len(words) < 6 and not found.value[0].islower()


def _is_a_particular(found: Field, prose: Field) -> bool:
    """Whether nobody could be saying this, as nobody says "Height: 6'2"."""
    if found.kind in ("height", "weight"):
        return any(map(str.isdecimal, found.value[:12]))
    if prose.kind != "promo" and not _has_text(prose):
        return True
    is_short = found.kind == "alignment" and len(found.value.split()) < 4
    return is_short or (" " in found.label and not is_sentence(found.value))


def _keeps(prose: Field, found: Field, follows: bool, speakers: Set[str]) -> bool:
    """Whether a label that has no field is part of the prose."""
    if found.kind == "private" or found.usual:
        said = found.value or found.whole.text
        return not (found.firm or found.value[:1].isupper()) and is_sentence(said)
    is_heading = not (found.firm or found.value or prose.firm or prose.kind == "promo")
    if not (found.firm or is_heading) or (found.label.count(" ") > 3 and found.value[:1].islower()):
        return True
    if found.kind == "fact" and prose.kind in ("persona", "fact"):
        return True
    if prose.kind == "promo":
        return follows or is_speech(found) or found.label in speakers or not _has_text(prose)
    if _is_dressed_as(prose, found) and not (follows and is_speech(found)):
        return False
    if follows:
        return bool(found.value or not (found.whole.gap or is_heading))
    # "Boots: black" below "Attire:" is one of its parts.
    is_a_part = not prose.value and (not prose.body or (bool(speakers) and not found.whole.gap))
    return is_a_part or bool(unmarked(found.whole.text, bare_numbers=False).style and prose.body)


def _is_dressed_as(prose: Field, found: Field) -> bool:
    """Whether the label has the marks, or the capitals, that set the sheet's labels apart."""
    marks = prose.whole.typed.partition(prose.label)[0]
    has_its_marks = bool(marks.strip()) and found.whole.typed.startswith(marks + found.label)
    return has_its_marks or (prose.label.isupper() and found.label.isupper())


def _has_text(prose: Field) -> bool:
    return bool(prose.value or prose.body)


def end_of(prose: Field, *, is_last: bool) -> int:
    """How many lines of the body are left without a signature, a sign-off or a dividing line."""
    body = prose.body
    first = 0 if prose.value else next((i + 1 for i, one in enumerate(body) if one.text != RULE), 0)
    end = _above_rules(body, len(body))
    rule = next((i for i in range(end - 1, first - 1, -1) if body[i].text == RULE), None)
    if rule is not None and _is_a_signature(body[rule], body[rule + 1 : end], is_last=is_last):
        end = _above_rules(body, rule)
    for index in range(max(first, end - _MOST_IN_A_SIGN_OFF), end) if is_last else ():
        if body[index].gap and _signs_off(body[index]):
            return _above_rules(body, index)
    return end


def _above_rules(body: list[Line], end: int) -> int:
    while end and body[end - 1].text == RULE:
        end -= 1
    return end


def _is_a_signature(rule: Line, below: list[Line], *, is_last: bool) -> bool:
    """Or else the title of whatever comes next. A story goes on in sentences."""
    if is_last and _SIGNATURE_LINE.fullmatch(rule.typed.strip()):
        return True
    is_brief = len(below) <= _MOST_IN_A_SIGN_OFF and not _SCENE_BREAK.search(rule.typed)
    if is_brief and _signs_off(below[0]):
        return True
    return not any(is_sentence(line.text) for line in below) and "*" not in rule.typed


def _signs_off(line: Line) -> bool:
    return len(line.text) < _LONGEST_SIGN_OFF and bool(SIGN_OFF.match(line.text))
