import codecs

import pytest

from legion.engine.decoding import decode
from legion.engine.errors import UnreadableError

TEXT = "Name: José “El Niño” O’Dea\nSTR: 6\n"


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        codecs.BOM_UTF32_BE + TEXT.encode("utf-32-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode() + b"\x1a",
        TEXT.encode("cp1252") + b"\x1a",
        TEXT.encode("cp1252") + bytes(100),
    ],
)
def test_each_encoding_gives_the_same_text(data):
    assert decode(data) == TEXT


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n", "\u2028", "\x85"])
def test_each_line_end_becomes_one_newline(end):
    assert decode(TEXT.replace("\n", end).encode()) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Al", "Zoë", "Johan Rosén", "“Boxcar” Ó Béice", "Järvenpää"])
def test_a_line_is_enough_to_tell_the_encoding(encoding, name):
    assert decode(f"Name: {name}\n".encode(encoding)) == f"Name: {name}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_is_found_at_the_end_of_a_long_file(encoding):
    text = "Big Al,60\n" * 30_000 + "El Niño,60\n"
    assert decode(text.encode(encoding)) == text


def test_an_empty_file_is_empty_text():
    assert decode(b"") == ""


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"PK\x03\x04\x14\x00", "Word"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Word"),
        (b"{\\rtf1\\ansi Name: OPH}", "RTF"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"Name\x00\x00\x00\x01 of some record", "binary"),
        (bytes(range(256)), "not text"),
    ],
)
def test_other_kinds_of_file_are_named_with_what_to_do(data, kind):
    with pytest.raises(UnreadableError, match=rf"{kind}.*Save it as plain text"):
        decode(data)


def test_a_stray_nul_is_refused_with_its_line():
    with pytest.raises(UnreadableError, match="Line 2 has a NUL"):
        decode(b"Name: OPH\r\nSTR:\x00 5\r\n")


def test_a_file_cut_in_the_middle_of_a_character_is_refused():
    with pytest.raises(UnreadableError, match="cut short"):
        decode(TEXT.encode("utf-16")[:-1])
