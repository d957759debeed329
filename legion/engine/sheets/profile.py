"""The parts of a sheet that the dice never see."""

import re

from legion.engine.sheets.escapes import literal, quoted
from legion.engine.sheets.labels import Field
from legion.engine.sheets.layout import Layout
from legion.engine.sheets.lines import Line
from legion.engine.sheets.lists import SIGN_OFF
from legion.engine.sheets.sheet import Remarks

PROFILE_LABELS = {
    "height": "Height",
    "weight": "Weight",
    "hometown": "Hometown",
    "alignment": "Alignment",
    "style": "Style",
    "entrance_music": "Entrance Music",
    "manager": "Manager",
    "attire": "Attire",
    "persona": "Persona",
    "promo": "Sample Promo",
    "finisher_description": "Finisher Description",
}
_ALIGNMENTS = {
    "face": re.compile(r"\b(?:(?:baby ?)?face|good guy|hero|fan favou?rite|t[eé]cnic[oa])\b"),
    "heel": re.compile(r"\b(?:heel|bad guy|villain|rud[oa])\b"),
    "tweener": re.compile(r"\b(?:tweener|neutral|in.?between)\b"),
}


def profile_of(layout: Layout, remarks: Remarks) -> dict[str, str]:
    profile: dict[str, str] = {}
    first: dict[str, Field] = {}
    above = ""
    for found in layout.fields:
        key = found.kind
        if key == "description":
            key = "finisher_description" if above == "finisher" else "persona"
        above = found.kind
        if key not in PROFILE_LABELS:
            continue
        body = _without_sign_off(found, remarks) if found is layout.fields[-1] else found.body
        text = _paragraphs(found.value, body)
        if key == "alignment":
            text = _alignment(text)
        if not text or text == profile.get(key):
            continue
        if key not in profile:
            profile[key], first[key] = text, found
        elif key in ("persona", "attire") and found.label.lower() != first[key].label.lower():
            # A gimmick and a biography are both the persona.
            profile[key] += f"\n\n{text}"
        else:
            message = f"{PROFILE_LABELS[key]} was given on line {first[key].line}"
            remarks.warn(found.line, f"{message}, so {quoted(text)} was left out.")
    return profile


def _paragraphs(value: str, body: list[Line]) -> str:
    rest = "".join(("\n\n" if line.gap else "\n") + line.text for line in body)
    return literal((value + rest).strip("\n"))


def _without_sign_off(found: Field, remarks: Remarks) -> list[Line]:
    """No label ends the last field, so it may run into the rest of the post."""
    body = found.body
    later = range(0 if found.value else 1, len(body))
    breaks = [index for index in later if body[index].gap]
    end = next((index for index in breaks if SIGN_OFF.match(body[index].text)), len(body))
    if breaks and breaks[0] < end:
        remarks.warn(
            body[breaks[0]].number,
            f"From here to line {body[end - 1].number} was read as part of "
            f"{quoted(found.label)}. If it isn't, put a line of dashes above it.",
        )
    return body[:end]


def _alignment(text: str) -> str:
    named = [side for side, words in _ALIGNMENTS.items() if words.search(text.lower())]
    if len(named) == 1 and not re.search(r"\b(?:not|never|anti)\b", text.lower()):
        return named[0]
    return text
