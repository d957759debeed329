import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from legion.core import pictures
from legion.core.pictures import MAX_MEGABYTES, checked_picture
from legion.core.refusals import Refusal
from tests.support.pictures import picture_bytes
from tests.support.profiles import ALL_INKS_ARE_GREY, LINEAR_GREY, RED_IS_BLUE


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


@pytest.mark.parametrize("kind", ["HEIF", "AVIF"])
def test_a_newer_kind_of_photo_is_turned_once_and_made_anonymous(kind):
    exif, file = Image.Exif(), BytesIO()
    exif[0x0112], exif[0x013B] = 6, "A Real Name"
    photo = Image.new("RGB", (200, 100), "blue")
    photo.paste("red", (0, 0, 100, 100))
    photo.save(file, kind, exif=exif.tobytes())
    assert b"A Real Name" in file.getvalue()
    content = checked_picture(BytesIO(file.getvalue()), longest_side=100).content
    upright = Image.open(BytesIO(content))
    assert upright.size == (50, 100)
    assert upright.getpixel((25, 10)) == pytest.approx((255, 0, 0), abs=8)
    assert b"A Real Name" not in content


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
        (lambda: picture_bytes("HEIF")[:-20], "damaged"),
        (lambda: picture_bytes("PNG", (500, 500))[:200], "damaged"),
        (lambda: bytes(MAX_MEGABYTES * 2**20 + 1), "over 15 MB"),
        (lambda: picture_bytes("JPEG", (8100, 8100), "L", 0), "JPEG is over 64 megapixels"),
        (lambda: picture_bytes("PNG", (8000, 8000), "1", 0), "PNG is over 25 megapixels"),
        (lambda: picture_bytes("GIF", (5100, 5000), "P", 0), "GIF is over 25 megapixels"),
        (lambda: picture_bytes("WEBP", (4000, 2600), method=0), "WebP is over 10 megapixels"),
        (
            lambda: picture_bytes("JPEG", (5100, 5000), "L", 0, progressive=True),
            "progressive JPEG is over 25 megapixels",
        ),
        (lambda: picture_bytes("PNG", (65_001, 1)), "65,000 pixels long"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        checked(make())


def exif_of(*tags):
    """Each tag is its number, type, count, and value or offset."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


ON_ITS_SIDE = (0x0112, 3, 1, b"\6")


@pytest.mark.parametrize(
    "odd",
    [
        (0x011A, 2, 3, b"72"),  # a resolution as text
        (0x0128, 2, 3, b"in"),
        (0x0131, 11, 1, b"\0\0\x80?"),  # a program's name as a number
        (0x0213, 4, 1, b"\xff\xff\xff\xff"),
        (0x8769, 2, 3, b"no"),
    ],
)
def test_an_odd_tag_does_not_stop_a_photo_being_turned(odd):
    assert checked(picture_bytes(exif=exif_of(ON_ITS_SIDE, odd))).size == (60, 80)


@pytest.mark.parametrize("exif", [exif_of((0x0112, 2, 3, b"up")), b"Exif\0\0nonsense"])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_an_unreadable_orientation_is_passed_over(kind, exif):
    assert checked(picture_bytes(kind, exif=exif)).size == (80, 60)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "profile", "expected"),
    [
        ("JPEG", "RGB", "red", RED_IS_BLUE, (0, 0, 255, 255)),
        ("WEBP", "RGB", "red", RED_IS_BLUE, (0, 0, 255, 255)),
        ("PNG", "RGBA", (255, 0, 0, 128), RED_IS_BLUE, (0, 0, 255, 128)),
        ("PNG", "L", 128, LINEAR_GREY, (188, 188, 188, 255)),
        ("JPEG", "CMYK", (0, 255, 255, 0), ALL_INKS_ARE_GREY, (119, 119, 119, 255)),
        ("JPEG", "RGB", "red", ALL_INKS_ARE_GREY, (255, 0, 0, 255)),
        ("JPEG", "RGB", "red", LINEAR_GREY, (255, 0, 0, 255)),
        ("JPEG", "RGB", "red", RED_IS_BLUE[:200], (255, 0, 0, 255)),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_colour_profile_is_applied_if_it_fits(kind, mode, colour, profile, expected):
    image = checked(picture_bytes(kind, mode=mode, colour=colour, icc_profile=profile))
    assert image.convert("RGBA").getpixel((5, 5)) == pytest.approx(expected, abs=5)
    assert "icc_profile" not in image.info


@pytest.mark.parametrize(
    ("kind", "size", "mode", "options"),
    [
        ("JPEG", (10_001, 6_399), "RGB", {}),
        ("JPEG", (6_000, 4_160), "RGB", {"progressive": True, "subsampling": 0}),
        ("PNG", (5_000, 5_000), "RGBA", {"compress_level": 1}),
        ("PNG", (3_199, 3_199), "RGBA", {"compress_level": 1}),
        ("WEBP", (3_162, 3_162), "RGBA", {"lossless": True, "method": 0}),
        ("HEIF", (5_712, 4_284), "RGB", {"tile_size": 512, "enc_params": {"preset": "ultrafast"}}),
        ("AVIF", (4_160, 3_120), "RGB", {"speed": 10}),
    ],
)
@pytest.mark.slow
def test_the_largest_of_each_kind_fits_in_the_memory_allowed(kind, size, mode, options):
    content = picture_bytes(kind, size, mode, **options)
    image = Image.open(BytesIO(checked_picture(BytesIO(content), longest_side=1_600).content))
    assert image.width == 1_600
    corner = image.convert("RGB").getpixel((image.width - 1, image.height - 1))
    assert corner == pytest.approx((255, 0, 0), abs=4)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
def test_a_small_file_whose_notes_would_fill_the_memory_is_refused():
    notes = PngInfo()
    for number in range(60):
        notes.add_itxt(f"note {number}", "😀" + "a" * 10**6, zip=True)
    with pytest.raises(Refusal, match="too much work"):
        checked(picture_bytes("PNG", pnginfo=notes))


def test_pictures_are_decoded_one_at_a_time(monkeypatch):
    decode, in_hand, seen = pictures._decoded, [], []

    def counted(*arguments):
        in_hand.append(1)
        seen.append(len(in_hand))
        picture = decode(*arguments)
        in_hand.pop()
        return picture

    monkeypatch.setattr(pictures, "_decoded", counted)
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(checked, [picture_bytes()] * 3))
    assert seen == [1, 1, 1]
