"""Drawing a mask from a seed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from typing import TypeVar

from PIL import Image, ImageChops, ImageDraw

from roster.wrestlers.masks import patterns

SIDE = 320
_CANVAS = 2 * SIDE
"""Pillow's edges are jagged, until they are shrunk."""
_UNIT = _CANVAS / 100
_INK, _WHITE = "#14141b", "#fffdf7"

Point = tuple[float, float]
T = TypeVar("T")


@lru_cache(maxsize=512)
def mask_file(seed: str) -> bytes:
    file = BytesIO()
    draw_mask(seed).save(file, "WEBP", quality=60, method=4)
    return file.getvalue()


def draw_mask(seed: str) -> Image.Image:
    """`seed` is ten bytes in hexadecimal, each of which makes one choice."""
    choices = iter(bytes.fromhex(seed))

    def pick(options: Sequence[T]) -> T:
        return options[next(choices) % len(options)]

    cloth, trim, accent, backdrop = pick(patterns.PALETTES)
    head = pick(patterns.HEADS)
    half = Image.new("RGB", (_CANVAS // 2, _CANVAS), backdrop)
    for shape in pick(patterns.BACKDROPS):
        half.paste(_WHITE, mask=_stencil(shape, opacity=36))
    _sew(half, patterns.SHOULDERS, "#20202b", _INK)
    _sew(half, patterns.COLLAR, cloth, _INK)
    if crest := pick(patterns.CRESTS):
        _sew(half, crest, trim, _INK)
    _sew(half, head, cloth, _INK, width=2)

    face = half.copy()
    for shape in pick(patterns.PANELS):
        _sew(face, shape, accent, trim, width=0.8)
    _sew(face, pick(patterns.EMBLEMS), trim, cloth, width=2.2)
    lips, mouth = pick(patterns.MOUTHS)
    for shape in (lips, pick(patterns.EYE_PLATES)):
        _sew(face, shape, cloth, cloth, width=3.6)
        _sew(face, shape, trim, accent, width=1.4)
    _sew(face, "0,54! 2,56 4.5,60! 0,61.5!", _INK, cloth, width=0.8)  # the nose
    _sew(face, mouth, _INK, _INK)
    for shape in pick(patterns.TEETH):
        face.paste(_WHITE, mask=ImageChops.darker(_stencil(shape), _stencil(mouth)))
    eye = pick(patterns.EYES)
    _sew(face, eye, _WHITE, _INK, width=2.4)
    pupil = _stencil("9.3,42.5 15.7,42.5 15.7,49.3 9.3,49.3")
    face.paste(_INK, mask=ImageChops.darker(pupil, _stencil(eye)))
    half.paste(face, mask=_stencil(head))

    half = half.reduce(2)
    whole = Image.new("RGB", (SIDE, SIDE))
    whole.paste(half.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    whole.paste(half, (SIDE // 2, 0))
    # Lit from the upper left.
    light = Image.radial_gradient("L").resize((SIDE, SIDE), box=(40, 55, 240, 255))
    whole.paste(_INK, mask=light.point(lambda far: far * far // 420))
    return whole


def _sew(image: Image.Image, shape: str, fill: str, edge: str, width: float = 1.2) -> None:
    points, pen = list(_outline(shape)), ImageDraw.Draw(image)
    pen.line([*points, *points[:2]], edge, round(width * _UNIT), joint="curve")
    pen.polygon(points, fill)


def _stencil(shape: str, opacity: int = 255) -> Image.Image:
    stencil = Image.new("L", (_CANVAS // 2, _CANVAS))
    ImageDraw.Draw(stencil).polygon(list(_outline(shape)), opacity)
    return stencil


def _outline(shape: str) -> Iterator[Point]:
    words = shape.split()
    points = [complex(*map(float, word.rstrip("!").split(","))) * _UNIT for word in words]

    def end_towards(n: int, point: complex) -> complex:
        n %= len(points)
        return points[n] if words[n].endswith("!") else (points[n] + point) / 2

    for n, point in enumerate(points):
        if words[n].endswith("!"):
            yield point.real, point.imag
            continue
        start, end = end_towards(n - 1, point), end_towards(n + 1, point)
        for t in (step / 8 for step in range(1, 8)):
            on_curve = (1 - t) ** 2 * start + 2 * t * (1 - t) * point + t**2 * end
            yield on_curve.real, on_curve.imag
