"""Whatever two colours are chosen, every pairing that the stylesheets make can be read."""

import re
from itertools import product
from pathlib import Path
from random import Random

import pytest
from django.contrib.staticfiles import finders
from PIL import ImageColor

from legion.core.palette import shades


def luminance(colour):
    values = (value / 255 for value in ImageColor.getrgb(colour))
    linear = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in values)
    return sum(v * weight for v, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def light_and_dark(value):
    found = re.findall(r"#\w+", value)
    return found[0], found[-1]


@pytest.fixture(scope="module")
def theme():
    css = Path(finders.find("css/theme.css")).read_text(encoding="utf-8")
    found = re.findall(r"(?:\.(colour-\w+) \{ )?(--[\w-]+): ([^;]*#[^;]*);", css)
    return {side or name: light_and_dark(value) for side, name, value in found}


def any_colours():
    luck = Random(1)
    corners = ["#" + "".join(parts) for parts in product(("00", "77", "ff"), repeat=3)]
    return corners + [f"#{luck.randrange(2**24):06x}" for _ in range(150)]


def test_the_measure_gives_wcags_known_figures():
    assert contrast("#000", "#fff") == pytest.approx(21)
    assert contrast("#777", "#fff") < 4.5 < contrast("#767676", "#fff")


def test_text_meets_aa_on_any_colours(theme):
    inks = ["--ink", "--soft-ink", "--link", "--good", "--bad"]
    sides = [name for name in theme if name.startswith("colour-")]
    assert len(sides) == 12
    for main, accent in zip(any_colours(), reversed(any_colours()), strict=True):
        chosen = {name: light_and_dark(value) for name, value in shades(main, accent).items()}
        assert chosen.keys() <= theme.keys()
        for is_dark in (False, True):
            colour = {name: pair[is_dark] for name, pair in (theme | chosen).items()}
            colour["white"] = "#fff"
            pairs = [
                *product([*inks, *sides], ["--page"]),
                *product(["--link"], ["--panel", "--sunk", "--bs-warning-bg-subtle"]),
                *product(["white"], ["--main", "--pressed"]),
                ("--night", "--accent"),
            ]
            grounds = ["--page", "--panel", *["--backdrop", "--glow"] * is_dark]
            if is_dark:
                pairs += product([*inks, *sides, "--accent", "--gold"], grounds)
            for text, ground in pairs:
                assert contrast(colour[text], colour[ground]) >= 4.5, (main, accent, text, ground)
            assert all(contrast(colour["--edge"], colour[ground]) >= 3 for ground in grounds)


def test_a_colour_that_reads_is_kept_and_any_other_keeps_its_hue():
    kept = shades("#1457c0", "#7fffd4")
    assert (kept["--main"], kept["--accent"]) == ("#1457c0", "#7fffd4")
    moved = shades("#00ff00", "#000080")
    assert re.fullmatch("#00[6-9].00", moved["--main"])
    assert re.fullmatch(r"#(..)\1ff", moved["--accent"])
