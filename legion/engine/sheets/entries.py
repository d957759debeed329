"""One entry of a list of moves: its name, its level, and the catalogue move that it renames."""

import re
from dataclasses import dataclass

from legion.engine.sheets.escapes import literal
from legion.engine.sheets.figures import NUMBER_WORDS
from legion.engine.sheets.spelling import find_move, move_key

LONGEST_ENTRY = 2000
OWN_MOVE = "own move"

_LEVEL = rf"(?:level|lvl|lev|lv|l)[.:]?[- ]?(-?\d{{1,9}}|{'|'.join(NUMBER_WORDS[1:6])})"
_OWN_SUFFIX = re.compile(rf" ?\({_LEVEL}, {OWN_MOVE}\)$", re.IGNORECASE)
_SUFFIXES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"[ \t]?[(\[{{] ?(?:(?:custom|own)(?: move)?,? )?{_LEVEL}(?: move|, custom)? ?[)\]}}]$",
        rf"(?:[ \t]?[-–—,:|/=@][ \t]?|[ \t]){_LEVEL}$",
        r" ?[(\[](\d)[)\]]$",
        r"\t(\d)$",
        # Inside the brackets of a renamed move: Gavel Drop (DDT, Level 5).
        rf"(?: ?[-–—,;] ?| )\(?{_LEVEL}(?:\)(?=\)$)|(?=\)$))",
        rf"(?<=\(){_LEVEL}[,:]? (?=[^()]{{1,60}}\)$)",
        rf"^[(\[]{_LEVEL}[)\]] ?",
        rf"^{_LEVEL}(?: ?[-–:] |\t)",
    )
)
_BRACKETS = re.compile(r" ?[(\[]([^()\[\]]{1,200})[)\]]$")
_ALIAS_WORD = re.compile(r"^(?:aka|a\.k\.a\.|an?|modified) ", re.IGNORECASE)
_COMMENT = re.compile(r" [-–—] |: |\t")
_QUOTES = ('""', "“”", "''", "‘’")


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    typed: str
    name: str
    level: int | None = None
    renames: str | None = None
    """The catalogue name in brackets after the handler's own."""
    aside: str | None = None
    """Other words in brackets, or a comment after a catalogue name."""
    exact: bool = False
    """Marked as the handler's own move, so the name is never matched to another."""
    number: int | None = None

    @property
    def keys(self) -> set[str]:
        return {move_key(self.name), move_key(self.renames or self.name)}


def has_level_suffix(text: str) -> bool:
    end = text[-40:]
    return bool(_OWN_SUFFIX.search(end) or _SUFFIXES[0].search(end))


def read_entry(text: str, line: int, number: int | None = None) -> Entry:
    typed = literal(text)
    if len(text) > LONGEST_ENTRY or find_move(typed):
        return Entry(line, typed, typed, number=number)
    if own := _OWN_SUFFIX.search(text):
        name = literal(text[: own.start()])
        return Entry(line, typed, name, _level(own[1]), exact=True, number=number)
    text, level = _without_level(text.removesuffix("."))
    renames = aside = None
    if (brackets := _BRACKETS.search(text)) and brackets.start() and not find_move(literal(text)):
        outside, inside = text[: brackets.start()], literal(brackets[1])
        if level is None:
            outside, level = _without_level(outside)
        if standing := find_move(inside) or find_move(_ALIAS_WORD.sub("", inside)):
            text, renames = outside, standing[0].name
        else:
            aside = inside
            text = outside if find_move(literal(outside)) else _without_level(text)[0]
    elif (comment := _COMMENT.search(text)) and not find_move(literal(text)):
        before, stated = _without_level(text[: comment.start()])
        if find_move(literal(before)):
            text, aside, level = before, literal(text[comment.end() :]), level or stated
    return Entry(line, typed, literal(_unquoted(text)), level, renames, aside, number=number)


def _without_level(text: str) -> tuple[str, int | None]:
    for pattern in _SUFFIXES:
        if suffix := pattern.search(text):
            return (text[: suffix.start()] + text[suffix.end() :]).strip(), _level(suffix[1])
    return text, None


def _level(stated: str) -> int:
    words = {word: number for number, word in enumerate(NUMBER_WORDS)}
    return words.get(stated.casefold(), 0) if stated.isalpha() else int(stated)


def _unquoted(text: str) -> str:
    inner = text[1:-1]
    return inner if inner and text[0] + text[-1] in _QUOTES and text[0] not in inner else text
