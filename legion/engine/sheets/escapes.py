"""Backslash escapes, which keep a character from being taken for markup or a separator.

While a sheet is being read, an escaped character is held as its UTF-8 bytes in lone surrogates.
No real text has those and no pattern matches them; `literal` gives the character back.
"""

import re
import string
import sys
import unicodedata

HELD = "\udc00-\udcff"
_HELD_BASE = 0xDC00
_HELD_RUN = re.compile(f"[{HELD}]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPE = re.compile(rf"\\(?:([{re.escape(string.punctuation)}])|u\{{([0-9a-fA-F]{{1,6}})\}})")
_SHOWN = 60
_JOINERS = "\u200c\u200d"


def hold_escapes(text: str) -> str:
    return _ESCAPE.sub(_hold, _SURROGATE.sub("\ufffd", text))


def _hold(escape: re.Match[str]) -> str:
    code = ord(escape[1]) if escape[1] else int(escape[2], 16)
    if code > sys.maxunicode or unicodedata.category(chr(code)) == "Cc":
        return escape[0]
    return "".join(chr(_HELD_BASE + byte) for byte in chr(code).encode(errors="replace"))


def literal(text: str) -> str:
    """The text as the handler meant it."""
    return _HELD_RUN.sub(_release, text.replace("\t", " "))


def _release(run: re.Match[str]) -> str:
    return bytes(ord(held) - _HELD_BASE for held in run[0]).decode(errors="replace")


def escape(character: str) -> str:
    return f"\\{character}" if character in string.punctuation else f"\\u{{{ord(character):x}}}"


def quoted(text: str) -> str:
    """A handler's words for a message: short, printable and in quotation marks."""
    shown = literal(text[:_SHOWN]) + ("…" if len(text) > _SHOWN else "")
    return "“" + "".join(c if c.isprintable() or c in _JOINERS else "\ufffd" for c in shown) + "”"
