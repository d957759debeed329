"""Decoding a picture, as a program of its own, whose memory is capped and all given back.

Usage: pixels.py LONGEST_SIDE < picture > webp. With status REFUSED, it prints the cause instead.
"""

import sys
import warnings
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

KINDS = "JPEG, PNG, WebP, GIF, HEIC or AVIF"
MAX_MEGAPIXELS = {
    "JPEG": 64,
    "progressive JPEG": 25,
    "PNG": 25,
    "GIF": 25,
    "HEIC": 25,
    "AVIF": 13,
    "WebP": 10,
}
"""Only a plain JPEG can be decoded at a fraction of its size. WebP's decoder keeps four copies."""
MAX_SIDE = 65_000
MOST_MEMORY_BYTES = 220 * 10**6
REFUSED = 3
TOO_COSTLY = "That picture takes too much work to read. Save a smaller copy, and choose that."

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
_PIXELS_IN_A_STRIP = 2**20


class _UnfitError(Exception):
    pass


def _as_webp(content: bytes, longest_side: int) -> bytes:
    with Image.open(BytesIO(content), formats=_FORMATS) as opened:
        _check_size(opened)
        scale = min(1, longest_side / max(opened.size))
        size = max(1, round(opened.width * scale)), max(1, round(opened.height * scale))
        opened.draft(None, size)
        image = _reduced(opened, max(opened.size) // longest_side or 1)
        orientation, profile = _orientation(opened), opened.info.get("icc_profile")
        is_grey = opened.mode in ("1", "L", "LA", "I;16")
        opened.close()
    image = _in_srgb(image.resize(size, Image.Resampling.LANCZOS), profile, is_grey=is_grey)
    # Pillow writes out again whatever tags it is given, and an odd one makes that fail.
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    image.info.clear()
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=85)
    return encoded.getvalue()


def _check_size(image: Image.Image) -> None:
    jpeg = "progressive JPEG" if image.info.get("progressive") else "JPEG"
    names = {"PNG": "PNG", "GIF": "GIF", "WEBP": "WebP", "AVIF": "AVIF", "HEIF": "HEIC"}
    kind = names.get(image.format or "", jpeg)
    if image.width * image.height > MAX_MEGAPIXELS[kind] * 10**6:
        most = MAX_MEGAPIXELS["JPEG"]
        other = "" if kind == "JPEG" else f", or a plain JPEG of up to {most} megapixels"
        raise _UnfitError(
            f"That {kind} is over {MAX_MEGAPIXELS[kind]} megapixels. Choose a smaller copy{other}."
        )
    if max(image.size) > MAX_SIDE:
        raise _UnfitError(f"That picture is over {MAX_SIDE:,} pixels long. Choose a smaller copy.")


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """A strip at a time, so that there is never a second copy at full size. It has no metadata."""
    image.load()
    mode = "CMYK" if image.mode == "CMYK" else "RGBA" if image.has_transparency_data else "RGB"
    reduced = Image.new(mode, (-(-image.width // factor), -(-image.height // factor)))
    rows = factor * max(1, _PIXELS_IN_A_STRIP // (factor * image.width))
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):
            # Converting 16-bit grey would clip it to white.
            strip = strip.point(lambda value: value / 257)
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _orientation(image: Image.Image) -> int:
    with suppress(Exception):  # tags that can't be read are no reason to refuse the pixels
        return int(image.getexif()[ExifTags.Base.Orientation])
    return 1


def _in_srgb(image: Image.Image, profile: bytes | None, *, is_grey: bool) -> Image.Image:
    """A profile that is damaged, or is for other kinds of pixel, is passed over, as browsers do."""
    colours = image.convert("RGB")
    if profile:
        with suppress(OSError, TypeError, ValueError, ImageCms.PyCMSError):
            theirs = ImageCms.ImageCmsProfile(BytesIO(profile))
            ours = ImageCms.createProfile("sRGB")
            given = image if image.mode == "CMYK" else colours.convert("L" if is_grey else "RGB")
            colours = ImageCms.profileToProfile(given, theirs, ours, outputMode="RGB") or colours
    if image.mode == "RGBA":
        colours.putalpha(image.getchannel("A"))
    return colours


def _cause_of(error: Exception) -> str:
    match error:
        case _UnfitError():
            return str(error)
        case MemoryError():
            return TOO_COSTLY
        case RuntimeError() if "memory" in str(error).lower():  # from libheif or libavif
            return TOO_COSTLY
        case UnidentifiedImageError():
            return f"That file isn't a {KINDS} picture."
    return "That picture is damaged or cut short."


def _main(longest_side: int) -> int:
    from PIL import AvifImagePlugin
    from pillow_heif import register_heif_opener

    # Each thread's stack would count against the memory allowed.
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    register_heif_opener(decode_threads=1, thumbnails=False, depth_images=False, aux_images=False)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # it is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY_BYTES, MOST_MEMORY_BYTES))
    Image.MAX_IMAGE_PIXELS = None  # the limits above are lower, and name themselves
    warnings.simplefilter("ignore")
    try:
        sys.stdout.buffer.write(_as_webp(sys.stdin.buffer.read(), longest_side))
    except Exception as error:  # on a damaged file, Pillow may raise anything
        sys.stdout.buffer.write(_cause_of(error).encode())
        return REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(_main(int(sys.argv[1])))
