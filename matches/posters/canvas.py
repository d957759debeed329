"""The stage, and the few things that go on it: words, faces, belts and pictures."""

import cmath
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from django.core.files.storage import default_storage
from PIL import Image, ImageChops, ImageDraw, ImageOps

from legion.core.palette import shades
from matches.posters.designs import Design, Figure, Prize
from matches.posters.lettering import LEADING, fitted
from roster.wrestlers.crops import cropped
from roster.wrestlers.masks.drawing import SIDE, draw_mask, mask_file

WHITE, GOLD, INK = "#ffffff", "#f2c14e", "#0b0b10"
_FINE = 3
"""Pillow's edges are jagged, so shapes are drawn this much larger, and shrunk."""
_RAYS = 18


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def rows(self, *shares: float) -> list["Box"]:
        unit, top, rows = self.height / sum(shares), self.top, []
        for share in shares:
            rows.append(self._replace(top=top, height=share * unit))
            top += share * unit
        return rows

    def columns(self, *shares: float) -> list["Box"]:
        turned = Box(self.top, self.left, self.height, self.width).rows(*shares)
        return [Box(one.top, one.left, one.height, one.width) for one in turned]

    def middle(self, width: float, height: float) -> "Box":
        left, top = self.left + (self.width - width) / 2, self.top + (self.height - height) / 2
        return Box(left, top, width, height)

    def grid(self, count: int, across: int, width: float, height: float) -> list["Box"]:
        """Cells of that size about its middle, with a short last row centred."""
        down = -(-count // across)
        cells = []
        for number, row in enumerate(self.middle(self.width, down * height).rows(*[1] * down)):
            in_row = min(across, count - number * across)
            cells += row.middle(in_row * width, height).columns(*[1] * in_row)
        return cells


class Canvas:
    def __init__(self, design: Design) -> None:
        chosen = shades(*design.colours)
        self.main, self.accent = chosen["--main"], chosen["--accent"]
        self.image = Image.new("RGB", design.size, chosen["--backdrop"])
        self._pen = ImageDraw.Draw(self.image)

    def light(self, down: float) -> None:
        """Beams in the league's colour, from a point that far down the middle."""
        size = width, height = self.image.size
        beams = Image.new("L", (2 * width, 2 * height), 150)
        centre = complex(width, 2 * height * down)
        for ray in range(_RAYS):
            turns = (2 * cmath.pi * (ray + edge) / _RAYS for edge in (-0.22, 0.22))
            points = [centre, *(centre + cmath.rect(4 * height, turn) for turn in turns)]
            ImageDraw.Draw(beams).polygon([(one.real, one.imag) for one in points], 205)
        window = (38, 128 - 180 * down, 218, 308 - 180 * down)
        far = ImageOps.expand(Image.radial_gradient("L"), 64, 255)
        left, top, right, bottom = (edge + 64 for edge in window)
        glow = far.resize(size, Image.Resampling.BILINEAR, (left, top, right, bottom))
        glow = glow.point(lambda distance: max(0, 255 - distance * 3 // 2))
        self.image.paste(self.main, mask=ImageChops.multiply(glow, beams.reduce(2)))
        for edge in (0, height - 8):
            self.fill(Box(0, edge, width, 8), self.accent)

    def fill(self, box: Box, colour: str, opacity: int = 255) -> None:
        self._put(colour, box, Image.new("L", _size(box), opacity))

    def write(
        self,
        text: str,
        box: Box,
        largest: float,
        colour: str = WHITE,
        *,
        is_ranged_right: bool = False,
    ) -> None:
        font, lines = fitted(text, box.width, box.height, largest)
        step = font.size * LEADING
        cap = -font.getbbox("H", anchor="ls")[1]
        base = box.top + (box.height + cap - step * (len(lines) - 1)) / 2
        x, anchor = (box.width, "rs") if is_ranged_right else (box.width / 2, "ms")
        x, drop = box.left + x, font.size // 22
        for number, line in enumerate(lines):
            y = base + number * step
            self._pen.text((x + drop, y + drop), line, INK, font, anchor)
            self._pen.text((x, y), line, colour, font, anchor)

    def badge(self, initials: str, box: Box) -> None:
        rim = box.width / 18
        self._put(self.accent, box, _plate(box))
        inside = box.middle(box.width - 2 * rim, box.height - 2 * rim)
        self._put(self.main, inside, _plate(inside))
        self.write(initials, box.middle(box.width * 0.72, box.height * 0.7), box.height * 0.55)

    def picture(self, path: str, box: Box) -> bool:
        """Whole, and as large as fits. False if there is none."""
        if path:
            with suppress(FileNotFoundError), default_storage.open(path) as file:
                whole = Image.open(file, formats=["WEBP"]).convert("RGBA")
                picture = ImageOps.contain(whole, _size(box), Image.Resampling.LANCZOS)
                self._put(picture, box.middle(*picture.size), picture)
                return True
        return False

    def face(self, figure: Figure, box: Box) -> None:
        """A champion's frame is gold, and says so where there is room."""
        rim = max(2, round(box.height / 60)) * (1 + figure.is_champion)
        self._put(GOLD if figure.is_champion else WHITE, box, _plate(box))
        inside = box.middle(box.width - 2 * rim, box.height - 2 * rim)
        size = _size(inside)
        whole = _face(figure, max(size))
        face = Image.new("RGB", whole.size, self.main)
        face.paste(whole, mask=whole.convert("RGBA"))
        self._put(ImageOps.fit(face, size), inside, _plate(inside))
        if figure.is_champion and box.width > 130:
            tag = box.rows(7, 1)[1]._replace(width=box.width * 0.5)
            self.fill(tag, GOLD)
            font, [word] = fitted("Champion", tag.width * 0.9, tag.height, tag.height * 0.7)
            centre = (tag.left + tag.width / 2, tag.top + tag.height / 2)
            self._pen.text(centre, word, INK, font, "mm")

    def belts(self, prizes: Sequence[Prize], box: Box) -> None:
        for prize, place in zip(prizes, box.rows(*[1] * len(prizes)), strict=True):
            if not self.picture(prize.picture, place):
                belt = ImageOps.contain(_belt(), _size(place), Image.Resampling.LANCZOS)
                self._put(belt, place.middle(*belt.size), belt)

    def _put(self, paint: Image.Image | str, box: Box, mask: Image.Image) -> None:
        self.image.paste(paint, (round(box.left), round(box.top)), mask)


def _size(box: Box) -> tuple[int, int]:
    return max(1, round(box.width)), max(1, round(box.height))


def _plate(box: Box) -> Image.Image:
    """With two corners cut off."""
    width, height = (_FINE * side for side in _size(box))
    cut = min(width, height) / 9
    plate = Image.new("L", (width, height))
    corners = [(cut, 0), (width, 0), (width, height - cut), (width - cut, height), (0, height)]
    ImageDraw.Draw(plate).polygon([*corners, (0, cut)], 255)
    return plate.reduce(_FINE)


def _face(figure: Figure, side: int) -> Image.Image:
    if figure.portrait:
        with suppress(FileNotFoundError):
            return cropped(figure.portrait, side)
    # The pages' copy is often ready, and its flaws don't show when it is small.
    is_small = side <= SIDE / 2
    mask = Image.open(BytesIO(mask_file(figure.mask))) if is_small else draw_mask(figure.mask)
    return mask.resize((side, side), Image.Resampling.LANCZOS)


def _belt() -> Image.Image:
    """For one with no picture of its own."""
    belt, shadow = Image.new("RGBA", (720, 340)), "#94690f"
    pen = ImageDraw.Draw(belt)
    pen.rounded_rectangle((2, 95, 718, 245), 50, "#17171d", shadow, 5)
    for left in (40, 128, 520, 608):
        pen.rounded_rectangle((left, 120, left + 72, 220), 16, GOLD, shadow, 7)
        pen.circle((left + 36, 170), 15, shadow)
    pen.regular_polygon((360, 170, 178), 8, fill=GOLD, outline=shadow, width=9)
    pen.circle((360, 170), 122, "#ffe39a", shadow, 8)
    star = (360 + 170j - cmath.rect(42 if n % 2 else 100, n * cmath.pi / 5) * 1j for n in range(10))
    pen.polygon([(point.real, point.imag) for point in star], shadow)
    return belt
