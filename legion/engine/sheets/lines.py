"""A forum post as plain numbered lines, without its BBCode, Markdown or HTML."""

import html
import re
import unicodedata
from typing import NamedTuple

from legion.engine.decoding import normalise_line_ends
from legion.engine.sheets.escapes import hold_escapes

RULE = "---"


class Line(NamedTuple):
    number: int
    text: str
    """Never empty. Spaces are single, tabs part table cells, and a dividing line is RULE."""
    gap: int = 0
    """How many blank lines come before it."""


_INLINE_TAGS = (
    "b|i|u|s|em|strong|strike|del|ins|sub|sup|colou?r|size|font|url|email|highlight|glow|shadow|"
    "bgcolor|background|big|small|tt|span|icode|mark|user|mention|noparse|plain"
)
_BLOCK_TAGS = (
    "list|ul|ol|olist|ulist|quote|blockquote|code|pre|center|centre|left|right|justify|align|"
    "indent|spoiler|hide|table|thead|tbody|tr|p|div|br|h[1-6]|heading|box|details|summary"
)
_TAGS = rf"{_INLINE_TAGS}|{_BLOCK_TAGS}|\*|li|td|th|hr|img|youtube|video|media"
_TAG = re.compile(
    rf"\[(/?)({_TAGS})(?:=([^\[\]]{{0,300}})| \w{{1,20}}=[^\[\]]{{0,300}}| ?/)?\]"
    rf"|<(/?)({_TAGS}|a)(?: \w{{1,20}}=[^<>]{{0,300}}| ?/)?>",
    re.IGNORECASE,
)
_BLOCKS = frozenset(_BLOCK_TAGS.split("|")) | {f"h{size}" for size in range(1, 7)}
_PICTURE = re.compile(
    r"\[img[^\[\]]{0,100}\][^\[\]]{0,500}\[/img\]|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)", re.I
)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(<?https?://[^()\s]{0,500}\)")
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
# Colour codes from a terminal or a chat's code block, and characters of no width. Joiners mean
# something in emoji and in some scripts, so only those beside ASCII are dropped.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,30}[mK]|"
    "[\x00\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    "|(?<![^\x00-\x7f])[\u200c\u200d]+|[\u200c\u200d](?![^\x00-\x7f])"
)
# People escape a list marker to stop a forum from renumbering the list.
_ESCAPED_MARKER = re.compile(r"^( {0,8}\d{1,3}(?=\\[.)])| {0,8}(?=\\[-*+] ))\\", re.MULTILINE)
_SPACES = re.compile(r"\s{2,}|[^\S ]")
_QUOTE_OR_HEADING = re.compile(r"(?:>[ \t]?){0,20}(#{1,6}(?:[ \t]|(?=[^\W\d])))?")
_FENCE = re.compile(r"(?:```|~~~)\w{0,20}")
_TABLE_RULE = re.compile(r"[-:+| \t]+")
_RULE = re.compile(r"[-_=*~#+.•·─━═—– ]{2,}")
_EMPHASIS = re.compile(r"\*+|_+|`+|~~|\|\|")


def plain_lines(text: str, first_line: int = 1) -> list[Line]:
    text = _INVISIBLE.sub("", normalise_line_ends(text)).replace("：", ":")
    text = hold_escapes(_ESCAPED_MARKER.sub(r"\1", text))
    lines = []
    gap = 0
    for number, raw in enumerate(text.split("\n"), start=first_line):
        if not raw.strip():
            gap += 1
            continue
        for piece in _without_tags(raw).split("\n"):
            if plain := _without_markdown(piece):
                lines.append(Line(number, plain, gap))
                gap = 0
    return lines


def _without_tags(line: str) -> str:
    if "[" in line or "<" in line:
        line = _TAG.sub(_tag_as_text, _LINK.sub(r"\1", _PICTURE.sub("", line)))
    if "&" in line:
        line = _ENTITY.sub(lambda entity: _INVISIBLE.sub("", html.unescape(entity[0])), line)
    return line if line.isascii() else unicodedata.normalize("NFC", line)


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
    if _EMPHASIS.search(line):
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
    for run in _EMPHASIS.finditer(line):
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
    return _EMPHASIS.sub(lambda run: "" if run.span() in dropped else run[0], line)
