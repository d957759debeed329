"""Colour profiles that change colours unmistakably."""

import struct

from PIL import ImageCms

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RED_IS_BLUE = SRGB.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


def _profile(kind, tag, content):
    rest = struct.pack(">I4sII", 1, tag, 144, len(content)) + content
    return struct.pack(">I4xI12s", 128 + len(rest), 0x02100000, kind) + SRGB[24:128] + rest


LINEAR_GREY = _profile(b"mntrGRAYXYZ ", b"kTRC", b"curv" + bytes(8))
_STRAIGHT = bytes(range(256))
_IDENTITY = struct.pack(">9i", *(65_536 * (n % 4 == 0) for n in range(9)))
ALL_INKS_ARE_GREY = _profile(
    b"prtrCMYKLab ",
    b"A2B0",
    b"mft1\0\0\0\0\4\3\2\0"
    + _IDENTITY
    + _STRAIGHT * 4
    + b"\x80\x80\x80\0\x80\x80" * 8
    + _STRAIGHT * 3,
)
