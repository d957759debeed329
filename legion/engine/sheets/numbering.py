"""The numbers, bullets and commas that part one entry of a list from the next."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from legion.engine.sheets.lines import Line
from legion.engine.sheets.spelling import find_move


class Item(NamedTuple):
    text: str
    style: str = ""
    """The word "number", the bullet character, or nothing."""
    number: int | None = None


_BULLET = re.compile(r"(?:->|[-*+•·◦▪▫■□●○‣⁃–—→►▶➤✓✔~])[ \t]?(?:\[[ x]\] )?")
_NUMBER = re.compile(
    r"(?:(?:#|no\.? ?|move ?#?)(\d{1,3})(?!\d)(?: ?[-–—.):])?|[(\[](\d{1,3})[)\]]\.?"
    r"|(\d{1,3}(?=[.)])|\d{1,2})(?:st|nd|rd|th)?(?:\.\)|\.-| ?[.):\]]| [-–—|/]|[-–—/] |\t))[ \t]?",
    re.IGNORECASE,
)
# "10 Punch Combo" and "3-Handled Credenza" start the same way, so these need company.
_BARE_NUMBER = re.compile(r"(\d{1,2})(?:st|nd|rd|th)?[- ,] ?(?=\S)")
_LETTERS = re.compile(r"\(?([ivx]{1,6}|[a-z])(?:[.)]| -|:)[ \t]", re.IGNORECASE)
_LATER_NUMBER = re.compile(r"(?<=[ \t,;|])(?:#\d{1,2}\b|\(\d{1,2}\)|\d{1,2}(?:[.):]| -))(?= ?\S)")
_LAST_NUMBER = re.compile(r"(?<=[,;] )\d{1,2}[.)]$")
_ENCLOSED = re.compile(
    r"\((?!\d{1,2}\))[^()]{0,200}\)|\[[^\[\]]{0,200}\]|“[^“”]{0,120}”|\"[^\"]{0,120}\"(?= ?\()"
)
_SEPARATOR = re.compile(r"[,;，、•·|\t→]|->| [>/] ")
_LEVEL_ALONE = re.compile(r" ?(?:(?:level|lvl|lv|l)\.? ?)?\d ?\.?", re.IGNORECASE)
_LONGEST_NAME = 120


def unmarked(text: str, *, bare_numbers: bool) -> Item:
    """The text after its bullet or number."""
    style = ""
    if bullet := _BULLET.match(text):
        text, style = text[bullet.end() :], bullet[0][0]
    marker = _NUMBER.match(text)
    if not marker and (bare := _BARE_NUMBER.match(text)):
        rest = text[bare.end() : _LONGEST_NAME]
        marker = bare if bare_numbers or find_move(rest) else None
    if marker:
        return Item(text[marker.end() :], "number", int(marker[marker.lastindex or 1]))
    if letters := _LETTERS.match(text):
        return Item(text[letters.end() :], "number")
    return Item(text, style)


def has_bare_number(text: str) -> bool:
    return bool(_BARE_NUMBER.match(text))


def numbered_pieces(lines: list[Line]) -> Iterator[tuple[Line, str]]:
    """Parts a line such as "1. Chop 2. Jab" before each number, and undoes awkward wrapping."""
    shape = carried = ""
    for line, below in zip_longest(lines, lines[1:]):
        text, carried = carried + line.text, ""
        if below and (cut := _cut_short(text, below.text)):
            text, carried = text[:cut].rstrip(" ,;"), text[cut:] + " "
        if first := _NUMBER.match(text):
            shape = _shape(first[0])
        start = 0
        for later in _LATER_NUMBER.finditer(_masked(text), first.end() + 1 if first else 0):
            follows_level = text[max(0, later.start() - 6) : later.start()].lower() == "level "
            if _shape(later[0]) == shape and not follows_level:
                yield line, text[start : later.start()].rstrip(" \t,;|")
                start = later.start()
        yield line, text[start:]


def _cut_short(text: str, below: str) -> int | None:
    """Where a line ends in half a bracket, or in the number of the entry below."""
    end = max(0, len(text) - _LONGEST_NAME)
    if number := _LAST_NUMBER.search(text, end):
        return number.start()
    bracket = text.rfind("(", end)
    if bracket > text.rfind(")") and ")" in below.partition("(")[0]:
        return bracket
    return None


def _shape(marker: str) -> str:
    return "#" if marker.startswith("#") else re.sub(r"[\d\s]", "", marker)


def comma_parts(text: str, most: int) -> list[str]:
    """The text parted at commas and their like, outside brackets and quotation marks."""
    spans: list[tuple[int, int]] = []
    start = 0
    for separator in _SEPARATOR.finditer(_masked(text) + ","):
        part = text[start : separator.start()]
        if spans and _LEVEL_ALONE.fullmatch(part):
            spans[-1] = (spans[-1][0], separator.start())
        elif part.strip(" ."):
            spans.append((start, separator.start()))
        start = separator.end()
        if len(spans) >= most:
            break
    return [text[begin:end].strip() for begin, end in spans]


def _masked(text: str) -> str:
    return _ENCLOSED.sub(lambda enclosed: "_" * len(enclosed[0]), text)
