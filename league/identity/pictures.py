"""The logo and the banner. Reading one is slow, so it is done before the action that saves it."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from legion.core.pictures import SUFFIX, Picture, uploaded_picture
from roster.accounts.models import Handler

LOGO_SIDE = 320
BANNER_WIDTH, BANNER_HEIGHT = 1600, 320


def picture_path(key: str) -> str:
    return f"league/{key}{SUFFIX}"


def uploaded_logo(upload: IO[bytes], *, by: Handler) -> Picture:
    return uploaded_picture(upload, by=by, longest_side=LOGO_SIDE, field="logo")


def uploaded_banner(upload: IO[bytes], *, by: Handler) -> Picture:
    """A taller one is cut to the strip that the home page shows, so that no more is sent."""
    whole = uploaded_picture(upload, by=by, longest_side=BANNER_WIDTH, field="banner")
    with Image.open(BytesIO(whole.content)) as image:
        height = max(1, image.width * BANNER_HEIGHT // BANNER_WIDTH)
        if image.height <= height:
            return whole
        ImageOps.fit(image, (image.width, height)).save(strip := BytesIO(), "WEBP", quality=85)
    return Picture(strip.getvalue())
