"""Turning the bytes of a saved file into text, whichever way it was saved."""

import codecs
import re

from legion.engine.errors import UnreadableError

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_SAVE_AS_TEXT = "Save it as plain text (.txt), or copy the text out of it and paste that."
_OTHER_FORMATS = (
    (re.compile(rb"%PDF-"), "a PDF"),
    (re.compile(rb"PK\x03\x04"), "a Word, Excel or zip file"),
    (re.compile(rb"\xd0\xcf\x11\xe0"), "a Word or Excel file"),
    (re.compile(rb"\{\\rtf"), "a rich text (RTF) file"),
    (re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL), "a picture"),
    (re.compile(rb"\x1f\x8b"), "a compressed file"),
)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LINE_END = re.compile("\r\r\n|\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_SAMPLE = 4096


def decode(data: bytes) -> str:
    """The text of a file, with every line ending in "\\n". Raises UnreadableError if not text."""
    for signature, kind in _OTHER_FORMATS:
        if signature.match(data):
            raise UnreadableError(f"This is {kind}, not plain text. {_SAVE_AS_TEXT}")
    # Old editors end a file with Ctrl-Z, and some programs pad one with NULs.
    text = _characters(data).removeprefix("\ufeff").rstrip("\x00\x1a")
    sample = text[:_SAMPLE]
    if len(_CONTROLS.findall(sample)) > 2 + len(sample) // 50:
        raise UnreadableError(f"This is a binary file, not plain text. {_SAVE_AS_TEXT}")
    text = normalise_line_ends(text)
    if (nul := text.find("\x00")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise UnreadableError(
            f"Line {line:,} has a NUL character, which plain text never has. Retype that line."
        )
    return text


def normalise_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def _characters(data: bytes) -> str:
    marked = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding := marked or _unmarked_utf16(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            raise UnreadableError(
                f"This starts as {encoding} text but is damaged or cut short at byte "
                f"{error.start + 1:,}. Save it again as UTF-8."
            ) from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        # Line by line, so that a line added in another editor doesn't garble the rest.
        return "".join(map(_utf8_or_windows, data.splitlines(keepends=True)))


def _unmarked_utf16(data: bytes) -> str | None:
    """Mostly Latin text in UTF-16 has a NUL in every other byte."""
    even, odd = data[0:_SAMPLE:2], data[1:_SAMPLE:2]
    for high, low, encoding in ((odd, even, "UTF-16-LE"), (even, odd, "UTF-16-BE")):
        if high.count(0) > len(high) / 2 and low.count(0) <= len(low) / 20:
            return encoding
    return None


def _utf8_or_windows(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        pass
    try:
        return line.decode("cp1252")
    except UnicodeDecodeError:
        raise UnreadableError(
            f"This is not text in UTF-8, UTF-16 or Windows-1252. {_SAVE_AS_TEXT}"
        ) from None
