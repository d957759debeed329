"""Backslash escapes, which keep a character from being taken for markup or a separator.

While a sheet is being read, an escaped character is held in lone surrogates: a code as its UTF-8
bytes, and punctuation in a range of its own. No real text has those and no pattern matches them;
`literal` gives the character back.
"""

import re
import string
import sys
import unicodedata

HELD = "\udc00-\udd7f"
_HELD_BASE, _PUNCTUATION_BASE = 0xDC00, 0xDD00
_HELD_RUN = re.compile("[\udc00-\udcff]+")
_BARE = {_PUNCTUATION_BASE + ord(mark): mark for mark in string.punctuation}
# A colon is nothing to Markdown, so its backslash was meant for this reader alone.
_AS_TYPED = {code: mark if mark == ":" else f"\\{mark}" for code, mark in _BARE.items()}
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPE = re.compile(rf"\\(?:([{re.escape(string.punctuation)}])|u\{{([0-9a-fA-F]{{1,6}})\}})")
_SHOWN = 60
_JOINERS = "\u200c\u200d"


def hold_escapes(text: str) -> str:
    return _ESCAPE.sub(_hold, _SURROGATE.sub("\ufffd", text))


def _hold(escape: re.Match[str]) -> str:
    if escape[1]:
        return held(escape[1])
    code = int(escape[2], 16)
    if code > sys.maxunicode or unicodedata.category(chr(code)) == "Cc":
        return escape[0]
    return "".join(chr(_HELD_BASE + byte) for byte in chr(code).encode(errors="replace"))


def held(punctuation: str) -> str:
    return chr(_PUNCTUATION_BASE + ord(punctuation))


def literal(text: str) -> str:
    """The text as the handler meant it."""
    return _HELD_RUN.sub(_release, text.replace("\t", " ").translate(_BARE))


def as_prose(text: str) -> str:
    """Likewise, for text that keeps its Markdown, and so needs Markdown's escapes."""
    return _HELD_RUN.sub(_release, text.translate(_AS_TYPED))


def _release(run: re.Match[str]) -> str:
    return bytes(ord(byte) - _HELD_BASE for byte in run[0]).decode(errors="replace")


def escape(character: str) -> str:
    return f"\\{character}" if character in string.punctuation else f"\\u{{{ord(character):x}}}"


def quoted(text: str) -> str:
    """A handler's words for a message: short, printable and in quotation marks."""
    shown = literal(text[:_SHOWN]) + ("…" if len(text) > _SHOWN else "")
    return "“" + "".join(c if c.isprintable() or c in _JOINERS else "\ufffd" for c in shown) + "”"
