"""Turning the bytes of a saved file into text, whichever way it was saved."""

import re

from legion.engine.errors import UnreadableError

# Not Mac Roman: with that allowed, a short Windows sheet's "Rosén" is often read as "RosÈn".
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Old editors end a file with Ctrl-Z, and some programs pad one with NULs.
_PADDING = "\x00\x1a"
_SAVE_AS_TEXT = "Save it as plain text (.txt), or copy the text out of it and paste that."
_OTHER_FORMATS = (
    (re.compile(rb"%PDF-"), "a PDF"),
    (re.compile(rb"PK\x03\x04"), "a Word, Excel or zip file"),
    (re.compile(rb"\xd0\xcf\x11\xe0"), "a Word or Excel file"),
    (re.compile(rb"\{\\rtf"), "a rich text (RTF) file"),
    (re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL), "a picture"),
    (re.compile(rb"\x1f\x8b"), "a compressed file"),
)
_LINE_END = re.compile("\r\r\n|\r\n?|[\x0b\x0c\x85\u2028\u2029]")


def decode(data: bytes) -> str:
    """The text of a file, with every line ending in "\\n". Raises UnreadableError if not text."""
    for signature, kind in _OTHER_FORMATS:
        if signature.match(data):
            raise UnreadableError(f"This is {kind}, not plain text. {_SAVE_AS_TEXT}")
    text = normalise_line_ends(_characters(data).removeprefix("\ufeff").rstrip(_PADDING))
    if (nul := text.find("\x00")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise UnreadableError(
            f"Line {line:,} has a NUL character, which plain text never has. Retype that line."
        )
    return text


def normalise_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)


def _characters(data: bytes) -> str:
    import chardet

    # A UTF-32 character may end in three NULs of its own.
    written = data.rstrip(_PADDING.encode() if data.endswith(bytes(4)) else b"\x1a")
    found = chardet.detect(written, include_encodings=_ENCODINGS, max_bytes=len(written) + 1)
    if (encoding := found["encoding"]) is None:
        raise UnreadableError(f"This is a binary file, not text. {_SAVE_AS_TEXT}")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise UnreadableError(
            f"This is a binary file, or {encoding} text that is damaged or cut short at byte "
            f"{error.start + 1:,}. {_SAVE_AS_TEXT}"
        ) from None
