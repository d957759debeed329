"""Pictures that people upload. Only their pixels are kept."""

from dataclasses import dataclass
from io import BytesIO
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

from legion.core.refusals import Refusal

MAX_MEGABYTES = 15
MAX_MEGAPIXELS = 64
CONTENT_TYPE, SUFFIX = "image/webp", ".webp"

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_TOO_MANY_PIXELS = f"That picture is over {MAX_MEGAPIXELS} megapixels. Choose a smaller copy."


@dataclass(frozen=True, slots=True)
class Picture:
    """Checked, upright, resized and encoded afresh, with no metadata."""

    content: bytes


def checked_picture(upload: IO[bytes], *, longest_side: int, field: str | None = None) -> Picture:
    """The type is told by the content, whatever the file is called. A GIF gives its first frame."""
    content = upload.read(MAX_MEGABYTES * 2**20 + 1)
    if len(content) > MAX_MEGABYTES * 2**20:
        message = f"That file is over {MAX_MEGABYTES} MB. Choose a smaller copy."
        raise Refusal(message, field=field)
    if content[4:8] == b"ftyp" and content[8:12] in _HEIC_BRANDS:
        message = "That is a HEIC photo, which can't be read here. Share or export it as a JPEG."
        raise Refusal(message, field=field)
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 10**6:
                raise Refusal(_TOO_MANY_PIXELS, field=field)
            return _encoded(_fitted(image, longest_side))
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS, field=field) from None
    except UnidentifiedImageError:
        raise Refusal("That file isn't a JPEG, PNG, WebP or GIF picture.", field=field) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("That picture is damaged or cut short.", field=field) from None


def _fitted(image: Image.Image, longest_side: int) -> Image.Image:
    # A JPEG can be decoded at a fraction of its size, which saves most of the memory.
    image.draft("RGB", (longest_side * 2, longest_side * 2))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        image = image.point(lambda value: value / 257)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    return image


def _encoded(image: Image.Image) -> Picture:
    pixels_only = Image.frombytes(image.mode, image.size, image.tobytes())
    encoded = BytesIO()
    pixels_only.save(encoded, "WEBP", quality=85)
    return Picture(encoded.getvalue())
