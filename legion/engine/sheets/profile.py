"""The parts of a sheet that the dice never see."""

import re
from itertools import takewhile

from legion.engine.phrases import series
from legion.engine.sheets.escapes import literal, quoted
from legion.engine.sheets.keywords import ONE_LINE, PROSE, words_of
from legion.engine.sheets.labels import Field
from legion.engine.sheets.layout import Layout
from legion.engine.sheets.lines import PICTURE, RULE
from legion.engine.sheets.marks import Marks
from legion.engine.sheets.sheet import Remark, Remarks

PROFILE_LABELS = {
    "nicknames": "Nicknames",
    "pronouns": "Pronouns",
    "height": "Height",
    "weight": "Weight",
    "hometown": "Hometown",
    "alignment": "Alignment",
    "style": "Style",
    "picture_base": "Picture Base",
    "entrance_music": "Entrance Music",
    "manager": "Manager",
    "attire": "Attire",
    "entrance": "Entrance",
    "signature_moves": "Signature Moves",
    "persona": "Persona",
    "promo": "Sample Promo",
    "finisher_description": "Finisher Description",
}
_MOST_FACTS_NAMED = 8
_ALIGNMENTS = {
    "face": re.compile(r"\b(?:(?:baby ?)?face|good guy|hero|fan favou?rite|t[eé]cnic[oa])\b"),
    "heel": re.compile(r"\b(?:heel|bad guy|villain|rud[oa])\b"),
    "tweener": re.compile(r"\b(?:tweener|neutral|in.?between)\b"),
}


def profile_of(layout: Layout, marks: Marks, remarks: Remarks) -> dict[str, str]:
    profile = _one_line_fields(layout, remarks)
    # A gimmick and a biography are both the persona, so prose is added to, and never replaced.
    passages: dict[str, dict[str, None]] = {}
    for found in layout.of(*PROSE):
        if text := _prose(found, marks, remarks):
            passages.setdefault(found.kind, {})[text] = None
    # Only as a fact, since those that may be the handler's own have been set aside by now.
    stated = next((found for found in layout.of("fact") if _states_pronouns(found)), None)
    if stated:
        remarks.use(stated)
        profile["pronouns"] = literal(stated.value)
    others = [found for found in layout.of("fact") if found is not stated]
    if facts := _facts(others, marks, remarks):
        passages.setdefault("persona", {})[facts] = None
    _warn_of_last_paragraphs(layout, remarks)
    return profile | {kind: "\n\n".join(texts) for kind, texts in passages.items()}


def _one_line_fields(layout: Layout, remarks: Remarks) -> dict[str, str]:
    profile: dict[str, str] = {}
    first: dict[str, Field] = {}
    for found in (found for found in layout.of(*ONE_LINE) if found.value):
        key, typed = found.kind, literal(found.value)
        text = _alignment(typed) if key == "alignment" else typed
        first.setdefault(key, found)
        if profile.setdefault(key, text) != text:
            message = f"{PROFILE_LABELS[key]} was given on line {first[key].line}"
            remarks.warn(found.line, f"{message}, so {quoted(text)} was left out.")
        # "Monster heel" is a heel, but says more.
        elif text == typed or _ALIGNMENTS[text].fullmatch(typed.lower().strip(".!")):
            remarks.use(found)
    return profile


def _prose(found: Field, marks: Marks, remarks: Remarks) -> str:
    remarks.use(found)
    if found.value_start is None and not found.body:
        return literal(found.value)
    found.keeps_marks = True
    start, end = found.value_start or found.whole.start, [found.whole, *found.body][-1].end
    if not found.value:
        # What is left of a heading's line is its decoration, and so is a line drawn under it.
        for line in [found.whole, *takewhile(lambda line: line.text == RULE, found.body)]:
            picture = PICTURE.search(marks.source, start, line.end)
            start = picture.start() if picture else line.end
    return marks.prose(start, end, label_start=found.whole.start)


def _states_pronouns(found: Field) -> bool:
    return "pronouns" in words_of(found.label) and bool(found.value) and not found.body


def _facts(found_facts: list[Field], marks: Marks, remarks: Remarks) -> str:
    """Each is a line of the bio, under its own label."""
    facts = [found for found in found_facts if found.value or found.body]
    lines = []
    for found in facts:
        start = found.whole.start
        marks.plain(start, start, found.value_start or start, found.label)
        between = " " if found.value else "\n"
        lines.append(f"{literal(found.label)}:{between}{_prose(found, marks, remarks)}")
        lines[-1] += "\n" * bool(found.body)
    if facts:
        labels = [quoted(found.label) for found in facts[:_MOST_FACTS_NAMED]]
        labels += ["more"] * (len(facts) > len(labels))
        message = f"The persona, which is public, took what has no field: {series(labels)}."
        remarks.notes.append(Remark(facts[0].line, message))
    return "\n".join(lines).strip()


def _warn_of_last_paragraphs(layout: Layout, remarks: Remarks) -> None:
    """No label ends the last field, so it may run into the rest of the post."""
    if not (layout.fields and (last := layout.fields[-1]).keeps_marks):
        return
    if below := next((line for line in last.body[not last.value :] if line.gap), None):
        remarks.warn(
            below.number,
            f"From here to line {last.body[-1].number} was read as part of "
            f"{quoted(last.label)}. Take out anything that isn't.",
        )


def _alignment(text: str) -> str:
    named = [side for side, words in _ALIGNMENTS.items() if words.search(text.lower())]
    if len(named) == 1 and not re.search(r"\b(?:not|never|anti)\b", text.lower()):
        return named[0]
    return text
