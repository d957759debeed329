from io import BytesIO

import pytest
from PIL import Image

from legion.core.pictures import MAX_MEGABYTES, checked_picture
from legion.core.refusals import Refusal
from tests.support.pictures import picture_bytes


def checked(content):
    return Image.open(BytesIO(checked_picture(BytesIO(content), longest_side=100).content))


def test_a_phone_photo_comes_out_upright_small_and_anonymous():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "A Real Name"
    photo = picture_bytes(size=(800, 400), exif=exif, comment="A Real Name")
    assert b"A Real Name" in photo
    content = checked_picture(BytesIO(photo), longest_side=100).content
    assert Image.open(BytesIO(content)).size == (50, 100)
    assert b"A Real Name" not in content
    assert b"EXIF" not in content


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "expected"),
    [
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0, 255)),
        ("GIF", "RGB", "red", (255, 0, 0, 255)),
        ("WEBP", "RGB", "red", (255, 0, 0, 255)),
        ("PNG", "RGBA", (255, 0, 0, 128), (255, 0, 0, 128)),
        ("PNG", "I;16", 32896, (128, 128, 128, 255)),
        ("PNG", "1", 1, (255, 255, 255, 255)),
    ],
)
def test_colours_survive(kind, mode, colour, expected):
    image = checked(picture_bytes(kind, mode=mode, colour=colour))
    assert image.convert("RGBA").getpixel((5, 5)) == pytest.approx(expected, abs=4)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "isn't a JPEG"),
        (lambda: picture_bytes("TIFF"), "isn't a JPEG"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC"),
        (lambda: picture_bytes("PNG", (500, 500))[:200], "damaged"),
        (lambda: bytes(MAX_MEGABYTES * 2**20 + 1), "over 15 MB"),
        (lambda: picture_bytes("PNG", (8100, 8100), "1", 0), "64 megapixels"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        checked(make())
