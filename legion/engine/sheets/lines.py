"""A forum post as plain numbered lines, without its BBCode, Markdown or HTML."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from legion.engine.decoding import normalise_line_ends
from legion.engine.sheets.escapes import held, hold_escapes

RULE = "---"


class Line(NamedTuple):
    number: int
    text: str
    """Never empty. Spaces are single, tabs part table cells, and a dividing line is RULE."""
    gap: int = 0
    """How many blank lines come before it."""
    typed: str = ""
    """With its marks."""
    start: int = 0
    """Where `typed` starts in the post's `source_of`."""
    end: int = 0
    """Where it ends, with any pictures that stand alone below it."""


_INLINE_TAGS = (
    "b|i|u|s|em|strong|strike|del|ins|sub|sup|colou?r|size|font|url|email|highlight|glow|shadow|"
    "bgcolor|background|big|small|tt|span|icode|mark|user|mention|noparse|plain"
)
_BLOCK_TAGS = (
    "list|ul|ol|olist|ulist|quote|blockquote|code|pre|center|centre|left|right|justify|align|"
    "indent|spoiler|hide|table|thead|tbody|tr|p|div|br|h[1-6]|heading|box|details|summary|dohtml"
)
_TAGS = rf"{_INLINE_TAGS}|{_BLOCK_TAGS}|\*|li|td|th|hr|img|youtube|video|media"
TAG = re.compile(
    rf"\[(/?)({_TAGS}|(?<=/)a|a(?= href))"
    rf"(?:=([^\[\]]{{0,300}})| \w{{1,20}}=[^\[\]]{{0,300}}| ?/)?\]"
    rf"|<(/?)({_TAGS}|a)(?: \w{{1,20}}=[^<>]{{0,300}}| ?/)?>",
    re.IGNORECASE,
)
_BLOCKS = frozenset(_BLOCK_TAGS.split("|")) | {f"h{size}" for size in range(1, 7)}
PICTURE = re.compile(
    r"\[img[^\[\]]{0,100}\][^\[\]]{0,500}\[/img\]|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)"
    r"|\[img(?:=| src=)[^\[\]]{0,300}\]|<img [^<>]{0,300}>",
    re.IGNORECASE,
)
LINK = re.compile(r"\[([^\[\]]{1,200})\]\(<?https?://[^()\s]{0,500}\)")
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
# Colour codes from a terminal or a chat's code block, and characters of no width. Joiners mean
# something in emoji and in some scripts, so only those beside ASCII are dropped.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,30}[mK]|"
    "[\x00\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    "|(?<![^\x00-\x7f])[\u200c\u200d]+|[\u200c\u200d](?![^\x00-\x7f])"
)
# People escape a list marker to stop a forum from renumbering the list.
_MARKERS = {held(mark): mark for mark in ".)-*+"}
_ESCAPED_MARKER = re.compile(
    rf"^( {{0,8}}\d{{1,3}}(?=[{held('.')}{held(')')}])"
    rf"| {{0,8}}(?=[{held('-')}{held('*')}{held('+')}] ))(.)"
)
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_QUOTE_OR_HEADING = re.compile(r"(?:>[ \t]?){0,20}(#{1,6}(?:[ \t]|(?=[^\W\d])))?")
_FENCE = re.compile(r"(?:```|~~~)\w{0,20}")
_TABLE_RULE = re.compile(r"[-:+| \t]+")
_RULE = re.compile(r"[-_=*~#+.•·─━═—– ]{2,}")
EMPHASIS = re.compile(r"\*+|_+|`+|~~|\|\|")
_HIDDEN = re.compile(rf"{PICTURE.pattern}|{TAG.pattern}|\]\(<?https?://[^()\s]{{0,500}}\)", re.I)
_CHARACTER = re.compile(rf"{_ENTITY.pattern}|\S")


def source_of(text: str) -> str:
    """The post with its marks, which lines and fields give their places in."""
    text = _INVISIBLE.sub("", normalise_line_ends(text))
    return unicodedata.normalize("NFC", hold_escapes(text))


def plain_lines(text: str, first_line: int = 1) -> list[Line]:
    lines: list[Line] = []
    gap = offset = 0
    for number, raw in enumerate(source_of(text).split("\n"), start=first_line):
        if not raw.strip():
            gap += 1
        else:
            for start, end in _pieces(raw):
                typed = raw[start:end]
                if plain := _without_markdown(_without_tags(typed)):
                    lines.append(Line(number, plain, gap, typed, offset + start, offset + end))
                    gap = 0
                elif lines and PICTURE.search(typed):
                    lines[-1] = lines[-1]._replace(end=offset + end)
        offset += len(raw) + 1
    return lines


def span_of(line: Line, start: int, end: int) -> tuple[int, int]:
    """Where `line.text[start:end]` is in the source, less the spaces round it."""
    if line.typed == line.text:
        return line.start + start, line.start + end
    places = _places(line.text, line.typed)
    return line.start + places[start][0], line.start + places[max(start, end - 1)][1]


@lru_cache(maxsize=1)
def _places(text: str, typed: str) -> list[tuple[int, int]]:
    """Each character's span. The text is what was typed with some left out, so this finds them."""
    shown = _CHARACTER.finditer(_HIDDEN.sub(lambda mark: " " * len(mark[0]), typed))
    places, end = [], 0
    for index, character in enumerate(text):
        start = end
        if not character.isspace() and (index or character != "•"):
            alike = (one.span() for one in shown if character in one[0] + _without_tags(one[0]))
            start, end = next(alike, (len(typed), len(typed)))
        places.append((start, end))
    return [*places, (end, end)]


def _pieces(raw: str) -> Iterator[tuple[int, int]]:
    """The lines that a forum makes of one. A tag that shows as something is in its piece."""
    start = 0
    for tag in TAG.finditer(raw):
        shown = _tag_as_text(tag)
        if shown.startswith("\n"):
            yield start, tag.start()
            start = tag.start() if shown.strip() else tag.end()
            if shown.strip() and shown.endswith("\n"):
                yield tag.span()
                start = tag.end()
    yield start, len(raw)


def _without_tags(line: str) -> str:
    if "[" in line or "<" in line:
        line = TAG.sub(_tag_as_text, LINK.sub(r"\1", PICTURE.sub("", line)))
    if "&" in line:
        line = _ENTITY.sub(lambda entity: _INVISIBLE.sub("", html.unescape(entity[0])), line)
    if line.isascii():
        return line
    line = _ESCAPED_MARKER.sub(lambda marker: marker[1] + _MARKERS[marker[2]], line)
    return unicodedata.normalize("NFC", line).replace("：", ":")


def _tag_as_text(tag: re.Match[str]) -> str:
    closing, name = tag[1] or tag[4], (tag[2] or tag[5]).lower()
    if name in ("*", "li"):
        return "\n" if closing else "\n• "
    if name in ("td", "th"):
        return "\t"
    if name == "hr":
        return f"\n{RULE}\n"
    if name in ("spoiler", "box") and tag[3]:
        return "\n" + tag[3].strip("\"'") + "\n"
    return "\n" if name in _BLOCKS else ""


def _without_markdown(line: str) -> str:
    line = _single_spaced(line)
    if line.startswith((">", "#")) and (start := _QUOTE_OR_HEADING.match(line)):
        line = line[start.end() :]
        if start[1] and line.rstrip("#").endswith(" "):
            line = line.rstrip("#").rstrip()
    if line == "•" or _FENCE.fullmatch(line) or ("|" in line and _TABLE_RULE.fullmatch(line)):
        return ""
    if _RULE.fullmatch(line):
        return RULE
    if EMPHASIS.search(line):
        line = _without_emphasis(line)
    if line.startswith("|"):
        line = line.replace("|", "\t")
    return _single_spaced(line.removesuffix("\\"))


def _single_spaced(line: str) -> str:
    return _SPACES.sub(lambda run: "\t" if "\t" in run[0] else " ", line.strip())


def _without_emphasis(line: str) -> str:
    """Drops paired markers, and keeps those of M*A*S*H, snake_case and a bullet."""
    opened: dict[str, list[re.Match[str]]] = {}
    dropped: set[tuple[int, int]] = set()
    for run in EMPHASIS.finditer(line):
        before, after = line[run.start() - 1 : run.start()], line[run.end() : run.end() + 1]
        stack = opened.setdefault(run[0][0], [])
        double = len(run[0]) > 1
        ends_a_word = bool(before.strip()) and (before == ":" or not after.isalnum())
        if stack and (ends_a_word or (double and run[0] == stack[-1][0])):
            dropped |= {stack[-1].span(), run.span()}
            if len(run[0]) >= len(stack[-1][0]):
                stack.pop()
        elif not before.isalnum() and (after.strip() or (double and after)):
            stack.append(run)
        # Bold type and code may open on one line and close on another.
        if run[0] in ("**", "```") and not (before and after):
            dropped.add(run.span())
    return EMPHASIS.sub(lambda run: "" if run.span() in dropped else run[0], line)
