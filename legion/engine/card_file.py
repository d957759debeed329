"""The file that `--card` names: a bout, or a JSON list of bouts."""

import json
import re
from collections.abc import Iterator
from typing import NoReturn

from legion.engine.bout import MAX_DICE
from legion.engine.decoding import decode
from legion.engine.errors import UnreadableError

MAX_CARD_BYTES = 64 * 1024 * 1024
# Values are counted, not bytes, so that the limit doesn't depend on how a file is indented.
MAX_BOUT_VALUES = MAX_DICE + 500_000

_FIRST_WINDOW = 32 * 1024
_LONGEST_WORD = len("-Infinity")
_SPACE = re.compile(r"[ \t\n]*")
_OPENING = re.compile(r"\{|\[(?![a-zA-Z])|\[?(?:null|true|false|-?\d+)\s*+(?:[,\]]|\Z)")
# A line above the JSON, such as a title, a code fence or [code].
_HEADING = re.compile(r'\[code[^\]\n]*\]|[^{}"\n]++\n', re.IGNORECASE)
_FENCE_END = re.compile(r"(?:```|~~~|\[/code\])[^{]*+\Z", re.IGNORECASE)
_MOST_HEADING_LINES = 100
_TOKEN = re.compile(
    r'(?P<text>"(?:[^"\\]|\\.)*+")(?P<key>\s*+:)?|[{}]'
    r"|(?P<constant>NaN|-?Infinity)|(?P<digits>\d{600,})|\d+"
)
# JSON lets these stand in a string, where `decode` would take them for line ends.
_ESCAPES = {char.encode(): json.dumps(char)[1:-1].encode() for char in "\x85\u2028\u2029"}

_CAUSES = {
    "Expecting value": "a value should come here",
    "Expecting ',' delimiter": "a comma or a closing bracket is missing before this",
    "Expecting ':' delimiter": "a colon is missing after the key",
    "Expecting property name": "a key in double quotes should come here",
    "Unterminated string": "the text that starts here has no closing quote",
    "Invalid control character": "text runs into a line break or a tab; is its quote closed?",
    "Invalid \\": "a backslash in text must be doubled",
}
_STRAYS = (
    (re.compile("[“”„‘’]"), 'this is a curly quote, and JSON needs straight ones (")'),
    (re.compile("'"), 'JSON needs double quotes ("), not single ones'),
    (re.compile(r"//|/\*|#"), "JSON can't hold comments"),
    (re.compile("True|False|None"), "JSON writes true, false and null in lower case"),
    (re.compile("[\xa0\u2000-\u200b\u202f\u3000\ufeff]"), "this is not an ordinary space"),
)


class CardFile:
    """Yields each bout as JSON data, parsed one at a time so that a long card stays small.

    Making one, or iterating over it, raises `UnreadableError` where the file isn't JSON.
    """

    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_CARD_BYTES:
            raise UnreadableError(f"The card is over the limit of {MAX_CARD_BYTES // 2**20} MB.")
        if b"\x00" not in data:
            for character, escape in _ESCAPES.items():
                data = data.replace(character, escape)
        self._text = decode(data)
        self._decoder = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)
        self._start = self._skip_headings()
        if self._start == len(self._text):
            raise UnreadableError("There is no JSON here. A card is a bout or a list of bouts.")
        self.is_list = self._text[self._start] == "["

    def __iter__(self) -> Iterator[object]:
        if not self.is_list:
            bout, at = self._value(self._start)
            self._expect_end(at)
            yield bout
            return
        at = self._skip_space(self._start + 1)
        more = not self._text.startswith("]", at)
        while more:
            bout, at = self._value(at)
            yield bout
            if more := self._text.startswith(",", at):
                at = self._skip_space(at + 1)
            elif not self._text.startswith("]", at):
                self._refuse(at, self._cause(at, "Expecting ',' delimiter"))
        self._expect_end(self._skip_space(at + 1))

    def _skip_headings(self) -> int:
        at = self._skip_space(0)
        for _ in range(_MOST_HEADING_LINES):
            if _OPENING.match(self._text, at) or not (heading := _HEADING.match(self._text, at)):
                break
            at = self._skip_space(heading.end())
        return at

    def _skip_space(self, at: int) -> int:
        space = _SPACE.match(self._text, at)
        return space.end() if space else at

    def _value(self, at: int) -> tuple[object, int]:
        try:
            value, length = self._parse(at)
        except json.JSONDecodeError as error:
            self._refuse(at + error.pos, self._cause(at + error.pos, error.msg))
        except UnreadableError:
            raise
        except RecursionError:
            self._refuse(at, "the brackets from here on are nested far too deeply")
        except ValueError:
            self._refuse(*_find_oddity(self._text, at))
        return value, self._skip_space(at + length)

    def _parse(self, at: int) -> tuple[object, int]:
        """Through a window that widens, so that an enormous bout is refused part-way."""
        size = _FIRST_WINDOW
        while True:
            window = self._text[at : at + size]
            try:
                return self._decoder.raw_decode(window)
            except json.JSONDecodeError as error:
                cut = error.pos >= size - _LONGEST_WORD or error.msg.startswith("Unterminated")
                if not cut or at + size >= len(self._text):
                    raise
            if window.count(",") > MAX_BOUT_VALUES:
                line = self._text.count("\n", 0, at) + 1
                raise UnreadableError(
                    f"Line {line}: this bout is over the limit of {MAX_BOUT_VALUES:,} values."
                )
            size *= 2

    def _expect_end(self, at: int) -> None:
        if at < len(self._text) and not _FENCE_END.match(self._text, at):
            self._refuse(at, "more follows the card; several bouts go in one list: [{...}, {...}]")

    def _cause(self, at: int, message: str) -> str:
        if at >= len(self._text):
            return "the file ends before its brackets are closed"
        after_comma = self._text[max(0, at - 1000) : at].rstrip().endswith(",")
        if "trailing comma" in message or (after_comma and self._text[at] in "]}"):
            return "there must be no comma before a closing bracket"
        for stray, cause in _STRAYS:
            if stray.match(self._text, at):
                return cause
        return next((ours for its, ours in _CAUSES.items() if message.startswith(its)), message)

    def _refuse(self, at: int, cause: str) -> NoReturn:
        line = self._text.count("\n", 0, at) + 1
        column = at - self._text.rfind("\n", 0, at)
        stop = "" if cause.endswith("?") else "."
        raise UnreadableError(f"Line {line}, column {column}: not valid JSON: {cause}{stop}")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a key is given twice")
    return fields


def _constant(name: str) -> NoReturn:
    raise ValueError(name)


def _find_oddity(text: str, start: int) -> tuple[int, str]:
    """Where and what the fault is, for those that the parser reports without a place."""
    open_objects: list[set[str]] = []
    for token in _TOKEN.finditer(text, start):
        if token["key"]:
            key = json.loads(token["text"])
            if key in open_objects[-1]:
                return token.start(), f"the key {json.dumps(key[:40])} is given twice"
            open_objects[-1].add(key)
        elif token[0] == "{":
            open_objects.append(set())
        elif token[0] == "}":
            open_objects.pop()
        elif token["constant"]:
            return token.start(), f"{token[0]} is not a number"
        elif token["digits"]:
            return token.start(), "this number has far too many digits"
    return start, "this bout can't be read"
