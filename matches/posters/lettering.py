"""Capitals that fit their place, in a face that has them."""

import unicodedata
from functools import lru_cache
from math import inf, sqrt

from anyascii import anyascii
from font_fjallaone import font_directory
from fontpkg_noto_sans import ROOT
from PIL import ImageFont

_DISPLAY = font_directory / "FjallaOne-Regular.ttf"
_SPARE = ROOT / "files" / "NotoSans[wdth,wght].ttf"
"""For the rest of Latin, and for Greek and Cyrillic."""
_BOLD_AND_NARROW = [700.0, 62.5]
_NO_LETTER = "\U0010ffff"
_SMALLEST, _SAMPLE = 13, 24
LEADING = 1.12


@lru_cache(maxsize=16)
def _font(is_spare: bool, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is on every machine.
    path = _SPARE if is_spare else _DISPLAY
    font = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    if is_spare:
        font.set_variation_by_axes(_BOLD_AND_NARROW)
    return font


@lru_cache(maxsize=2048)
def _has(is_spare: bool, letter: str) -> bool:
    """A font gives the same box for every letter that it lacks."""
    font = _font(is_spare, _SAMPLE)
    return letter == " " or bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER))


def capitals(text: str) -> str:
    """Other scripts are spelt in Latin letters, and emoji are left out."""

    def drawable(letter: str) -> str:
        kind = unicodedata.category(letter)
        if kind[0] in "CZ":
            return "" if kind == "Cf" else " "
        if _has(False, letter) or _has(True, letter):
            return letter
        return anyascii(letter).upper() if kind[0] in "LMNP" else ""

    return " ".join("".join(map(drawable, unicodedata.normalize("NFC", text.upper()))).split())


def fitted(
    text: str, width: float, height: float, largest: float
) -> tuple[ImageFont.FreeTypeFont, list[str]]:
    """As large as will fit, on as many lines as that takes. What never fits is cut short."""
    text = capitals(text)
    is_spare = not all(_has(False, letter) for letter in text)
    # Any larger, and the letters would cover more than the whole place.
    length = _font(is_spare, _SAMPLE).getlength(text) / _SAMPLE or 1
    filling = 1.1 * sqrt(width * height / (length * LEADING))
    size = max(_SMALLEST, int(min(largest, height / LEADING, filling)))
    while True:
        font = _font(is_spare, size)
        lines, room = _wrapped(text, font, width), max(1, int(height / (size * LEADING)))
        if len(lines) <= room and all(font.getlength(line) <= width for line in lines):
            return font, lines
        if size == _SMALLEST:
            kept = [*lines[: room - 1], " ".join(lines[room - 1 :])]
            return font, [_cut(line, font, width) for line in kept]
        size = max(_SMALLEST, int(size * 0.93))


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    """Into lines of about one length."""
    whole = font.getlength(text)
    even = whole / (whole // width + 1)
    lines: list[str] = []
    for word in text.split():
        longer = font.getlength(f"{lines[-1]} {word}") if lines else inf
        if longer <= min(width, even + font.getlength(word) / 2):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _cut(line: str, font: ImageFont.FreeTypeFont, width: float) -> str:
    while len(line) > 1 and (length := font.getlength(line)) > width:
        line = line[: min(len(line) - 2, int(len(line) * width / length))] + "…"
    return line
