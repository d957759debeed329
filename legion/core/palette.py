"""The site's shades, from any two colours.

Contrast depends on luminance alone. So each shade keeps its colour's hue, and is made only as much
darker or lighter as the text that meets it needs. `static/css/theme.css` says where each is used.
"""

import colorsys
from collections.abc import Callable

_STEPS = 12


def _channels(colour: str) -> list[float]:
    return [value / 255 for value in bytes.fromhex(colour[1:])]


def _luminance(colour: str) -> float:
    """As WCAG defines it."""
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _moved(colour: str, towards: float, is_enough: Callable[[str], bool]) -> str:
    """The nearest that is enough, on the way to black (0) or white (1)."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))

    def at(level: float) -> str:
        mixed = colorsys.hls_to_rgb(hue, level, saturation)
        return "#" + bytes(round(value * 255) for value in mixed).hex()

    if is_enough(colour):
        return colour
    for _ in range(_STEPS):
        middle = (lightness + towards) / 2
        lightness, towards = (lightness, middle) if is_enough(at(middle)) else (middle, towards)
    return at(towards)


def _darkened(colour: str, most: float) -> str:
    return _moved(colour, 0, lambda shade: _luminance(shade) <= most)


def _lightened(colour: str, least: float) -> str:
    return _moved(colour, 1, lambda shade: _luminance(shade) >= least)


def _greyed(colour: str) -> str:
    """For a whole page, which a pure colour would drown."""
    return "#" + bytes(round(value * 70) + 92 for value in _channels(colour)).hex()


def shades(main: str, accent: str) -> dict[str, str]:
    """By the name of its CSS property. The colours are `#rrggbb`."""
    # Not so dark that a button is lost on a dark page.
    fill = _darkened(_lightened(main, 0.06), 0.17)
    bright, paper = _lightened(accent, 0.45), _greyed(main)
    return {
        "--main": fill,
        "--pressed": _darkened(fill, _luminance(fill) * 0.65),
        "--glow": _darkened(main, 0.03),
        "--backdrop": _darkened(main, 0.009),
        "--accent": bright,
        "--link": f"light-dark({_darkened(fill, 0.087)}, {bright})",
        "--page": f"light-dark({_lightened(paper, 0.88)}, {_darkened(paper, 0.005)})",
    }
