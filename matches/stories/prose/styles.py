"""A forum's colours and sizes, as the few that read well here in light and dark."""

import re
from colorsys import rgb_to_hsv

from PIL import ImageColor

from legion.core.colours import COLOURS

_HUES_UP_TO = (
    (15, "red"),
    (42, "orange"),
    (68, "gold"),
    (95, "lime"),
    (160, "green"),
    (195, "teal"),
    (250, "blue"),
    (265, "indigo"),
    (305, "purple"),
    (345, "pink"),
    (360, "red"),
)
_SIZE = re.compile(r"(\d{1,3}(?:\.\d+)?|\.\d+) ?(px|pt|%|r?em|)")
_FUNCTION = re.compile(r"(rgb|hsl)a?\( *" + r"[ ,]+".join([r"(\d{1,3})(?:\.\d+)?(?:deg)?(%?)"] * 3))
_LEAST_TINT = 16
"""Of 255, between the strongest and weakest of red, green and blue. Any less is a grey."""
_BLACK_UP_TO, _WHITE_FROM = 0x33, 0xF5


def colour_named(typed: str) -> str:
    """Blank for black and white, which were only chosen to suit some forum's background."""
    if typed.lower() in COLOURS:
        return typed.lower()
    if not (rgb := rgb_of(typed)):
        return ""
    if max(rgb) - min(rgb) < _LEAST_TINT:
        return "silver" if max(rgb) > _BLACK_UP_TO and min(rgb) < _WHITE_FROM else ""
    hue, _, brightness = rgb_to_hsv(*(part / 255 for part in rgb))
    colour = next(colour for limit, colour in _HUES_UP_TO if hue * 360 <= limit)
    return "brown" if colour == "orange" and brightness < 0.6 else colour


def rgb_of(typed: str) -> tuple[int, ...] | None:
    name = typed.lower().strip("'\" ;")
    if function := _FUNCTION.match(name):
        name = "{}({}{},{}{},{}{})".format(*function.groups())
    elif re.fullmatch("(?:[0-9a-f]{3}){1,2}", name):
        name = f"#{name}"
    else:
        name = name.replace(" ", "")
    try:
        return ImageColor.getrgb(name)[:3]
    except ValueError:
        return None


def size_named(typed: str) -> str | None:
    """Forums count from 1 to 7, or in points, or in hundredths. Blank is the ordinary size."""
    name = typed.lower()
    if re.fullmatch("[+-][1-7]", name):
        return "large" if name[0] == "+" else "small"
    if not (match := _SIZE.fullmatch(name)):
        unknown = "" if name in ("medium", "normal", "inherit") else None
        return next((size for size in ("small", "large") if size in name), unknown)
    size, unit = float(match[1]), match[2]
    if unit.endswith("em"):
        small, large = 0.9, 1.2
    elif unit == "%" or (not unit and size >= 50):
        small, large = 90, 120
    elif not unit and size <= 7:
        small, large = 1, 5
    else:
        small, large = 9, 18
    return "small" if size <= small else "large" if size >= large else ""
