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
_SIZE = re.compile(r"(\d{1,3})(?:\.\d+)? ?(px|pt|%|)")


def colour_named(typed: str) -> str:
    """Blank for black and white, which were only chosen to suit some forum's background."""
    name = typed.lower()
    if name in COLOURS:
        return name
    try:
        red, green, blue, *_ = ImageColor.getrgb(
            f"#{name}" if re.fullmatch("[0-9a-f]{6}", name) else name
        )
    except ValueError:
        return ""
    hue, saturation, brightness = rgb_to_hsv(red / 255, green / 255, blue / 255)
    if brightness < 0.2 or saturation < 0.15:
        return "silver" if 0.3 < brightness < 0.85 else ""
    return next(colour for limit, colour in _HUES_UP_TO if hue * 360 <= limit)


def size_named(typed: str) -> str:
    """Forums count from 1 to 7, or in points, or in hundredths."""
    if not (match := _SIZE.fullmatch(typed.lower())):
        return next((size for size in ("small", "large") if size in typed.lower()), "")
    size, unit = int(match[1]), match[2]
    if unit == "%" or (not unit and size >= 50):
        small, large = 90, 120
    elif not unit and size <= 7:
        small, large = 1, 5
    else:
        small, large = 9, 18
    return "small" if size <= small else "large" if size >= large else ""
