"""The square of a portrait that is shown as a face.

The file stays whole, and its name ends with the crop. So a crop goes wherever its portrait does,
and a new one has a new address, which no browser has kept.
"""

import re
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from django.core.files.storage import default_storage
from PIL import Image

from legion.core.pictures import SUFFIX

SIDE = 320
RANGES = {"zoom": (100, 400), "across": (0, 100), "down": (0, 100)}


class Crop(NamedTuple):
    """In percentages. `across` and `down` are of the room that the square has to move in."""

    zoom: int = 100
    across: int = 50
    down: int = 20
    """A head is usually near the top."""

    def square(self, width: int, height: int) -> tuple[float, float, float]:
        """Its left, top and side, in pixels."""
        side = min(width, height) * 100 / self.zoom
        return (width - side) * self.across / 100, (height - side) * self.down / 100, side

    @property
    def ending(self) -> str:
        return "".join(f"_{number}" for number in self)


def crop_of(path: str) -> Crop:
    found = re.search(rf"_(\d+)_(\d+)_(\d+){SUFFIX}$", path)
    return Crop(*map(int, found.groups())) if found else Crop()


def cropped(path: str, pixels: int) -> Image.Image:
    with default_storage.open(path) as stored, Image.open(stored, formats=["WEBP"]) as whole:
        left, top, side = crop_of(path).square(*whole.size)
        box = (left, top, min(left + side, whole.width), min(top + side, whole.height))
        return whole.resize((pixels, pixels), Image.Resampling.LANCZOS, box)


@lru_cache(maxsize=256)
def face_file(path: str) -> bytes:
    file = BytesIO()
    cropped(path, SIDE).save(file, "WEBP", quality=70)
    return file.getvalue()
