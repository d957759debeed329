"""From what was typed to blocks.

BBCode's block tags cut the text into stretches, each of which is Markdown. Its other tags ride
through the Markdown parser as placeholders.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it.token import Token

from matches.stories.prose import notes
from matches.stories.prose.dialect import MARKDOWN
from matches.stories.prose.document import STRIKE, Block, Box, BoxKind, Code, Paragraph, Rule, Run
from matches.stories.prose.runs import RunReader
from matches.stories.prose.tags import Tag, tags_in
from matches.stories.prose.vocabulary import BLOCKS, BOXES, CODE_BLOCKS, HEADINGS, TABLE_PARTS

MAX_DEPTH = 10
"""Block tags nested deeper keep their words, and lose their boxes."""
MOST_SPANNED = 50

_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff\ufdd0\ufeff]")
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_POST_NUMBER = re.compile(r"(?:;\d+|, post: \d.*)$")
_NUMBERED = re.compile(r"\d+|[ai]|decimal.*|(?:lower|upper)-.*", re.IGNORECASE)
_PART_OF: dict[BoxKind, BoxKind] = {"list": "item", "table": "row", "row": "cell"}
_BOX_OF_TOKEN: dict[str, BoxKind] = {
    "blockquote": "quote",
    "ul": "list",
    "ol": "list",
    "li": "item",
}


class Reading(NamedTuple):
    blocks: list[Block]
    notes: notes.Notes


def read(text: str) -> Reading:
    return _Reader(_LINE_END.sub("\n", _NOT_TEXT.sub("", text))).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.notes: notes.Notes = {}
        self.runs = RunReader(text, self.notes)
        self.page = Box("item")
        self.open: list[tuple[Tag | None, Box]] = [(None, self.page)]
        self.heading = 0
        self.stretch: list[str] = []
        self.tallies: dict[str, int] = {}

    def read(self) -> Reading:
        position = 0
        for tag in tags_in(self.text):
            self.stretch.append(self.text[position : tag.start])
            position = tag.end
            self._take(tag)
            if tag.name == "br" and tag.is_html and self.text.startswith("\n", position):
                position += 1
        self.stretch.append(self.text[position:])
        self._end_stretch()
        return Reading(self.page.blocks, self.notes)

    def _take(self, tag: Tag) -> None:
        typed = self.text[tag.start : tag.end]
        if tag.name == "*" and (depth := self._depth_for_part("list")):
            self._part(tag, "item", depth)
        elif tag.name in TABLE_PARTS and (depth := self._depth_for_part("table")):
            self._part(tag, TABLE_PARTS[tag.name], depth)
        elif tag.name == "*" and not tag.is_html:
            self.stretch.append(self.runs.placeholder(typed))
        elif not (tag.partner or tag.stands_alone or tag.is_html):
            self.notes[notes.unpaired("/" * tag.closing + tag.name)] = None
            self.stretch.append(typed)
        elif tag.name in BLOCKS or tag.name == "*":
            self._block(tag)
        elif tag.name == "hr":
            self._block(tag)
            if not tag.closing:
                self._add(Rule())
        elif tag.name in CODE_BLOCKS and self._has_own_lines(tag):
            self._block(tag)
            self._add(self._code(tag.content or ""))
        else:
            self.stretch.append(self.runs.placeholder(tag))

    def _code(self, text: str) -> Block:
        if STRIKE in self.runs.marks:  # a block has no marks, and would say it plainly
            return Paragraph([Run("code", " ".join(text.split()), self.runs.marks)])
        return Code(text.strip("\n"))

    def _has_own_lines(self, tag: Tag) -> bool:
        before, after = self.text[tag.start - 1 : tag.start], self.text[tag.end : tag.end + 1]
        return "\n" in (tag.content or "") or (before in "\n" and after in "\n")

    def _depth_of(self, kind: BoxKind) -> int:
        """Of the innermost open box of that kind, or 0."""
        return max((n for n, (_, box) in enumerate(self.open) if box.kind == kind), default=0)

    def _depth_for_part(self, kind: BoxKind) -> int:
        """0 from inside a spoiler, which a new item or cell would end."""
        depth = self._depth_of(kind)
        return depth if depth > self._depth_of("spoiler") else 0

    def _part(self, tag: Tag, kind: BoxKind, depth: int) -> None:
        """An item, row or cell ends the one before it, whether or not that was closed."""
        self._end_stretch()
        alignment = self.runs.turn(tag)
        is_cell = kind in ("cell", "header")
        del self.open[depth + 1 + is_cell :]
        if tag.closing or (kind == "item" and not alignment):
            return  # an item is made when something is put in it
        if is_cell and len(self.open) == depth + 1:
            self._enter(Box("row"))
        self._enter(Box(kind, span=(_span(tag, "colspan"), _span(tag, "rowspan"))))
        if kind != "row":
            self._align(None, alignment)
        elif alignment:
            self.notes[notes.LAYOUT] = None

    def _block(self, tag: Tag) -> None:
        self._end_stretch()
        alignment = self.runs.turn(tag)
        if not tag.partner:
            return
        if tag.name in HEADINGS:
            level = tag.value if tag.name == "heading" else tag.name[1]
            self.heading = 0 if tag.closing else int(level if level in set("123456") else 1)
        if tag.closing:
            self._close(tag)
            return
        if kind := BOXES.get(tag.name):
            self._open(tag, Box(kind, self._label(tag, kind)))
        if kind != "list":
            self._align(tag, alignment)
        elif alignment:
            self.notes[notes.LAYOUT] = None

    def _label(self, tag: Tag, kind: BoxKind) -> str:
        named = (tag.attributes.get(name) for name in ("author", "name", "title", "type"))
        label = tag.value or next(filter(None, named), "")
        if kind != "list":
            return "" if kind == "table" else _POST_NUMBER.sub("", label)
        if not _NUMBERED.fullmatch(label):
            return ""
        if label not in ("1", "decimal"):
            self.notes[notes.LETTERS] = None
        return "1"

    def _align(self, tag: Tag | None, alignment: str) -> None:
        if alignment == "center":
            if self.open[-1][1].kind != "centre":
                self._open(tag, Box("centre"))
        elif alignment and (alignment != "left" or self._depth_of("centre")):
            self.notes[notes.ALIGNMENT] = None

    def _open(self, tag: Tag | None, box: Box) -> None:
        # A spoiler that lost its box would be told.
        if len(self.open) <= MAX_DEPTH or (box.kind == "spoiler" and not self._depth_of("spoiler")):
            self._add(box)
            self.open.append((tag, box))
        else:
            self.notes[notes.DEPTH] = None
            self.stretch.append(self.runs.placeholder(box.label) + "\n\n")

    def _close(self, tag: Tag) -> None:
        for depth, (opener, _) in enumerate(self.open):
            if opener is tag.partner:
                del self.open[depth:]
                return

    def _add(self, block: Block) -> None:
        while part := _PART_OF.get(self.open[-1][1].kind):
            self._enter(Box(part))
        self.open[-1][1].blocks.append(block)

    def _enter(self, part: Box) -> None:
        self.open[-1][1].blocks.append(part)
        self.open.append((None, part))

    def _end_stretch(self) -> None:
        text, self.stretch = "".join(self.stretch), []
        if text.strip():
            for block in self._blocks(MARKDOWN.parse(text, self.tallies)):
                self._add(block)

    def _blocks(self, tokens: Sequence[Token]) -> list[Block]:
        boxes = [Box("item")]
        heading = 0
        for token in tokens:
            blocks = boxes[-1].blocks
            if token.type == "inline":
                if runs := self.runs.read(token.children or []):
                    blocks.append(Paragraph(runs, heading or self.heading))
            elif token.type.startswith("heading"):
                heading = int(token.tag[1]) if token.nesting > 0 else 0
            elif token.type == "fence":
                blocks.append(self._code(self.runs.as_typed(token.content)))
            elif token.type == "hr":
                blocks.append(Rule())
            elif token.tag in _BOX_OF_TOKEN and token.nesting > 0:
                number = token.attrs.get("start", 1) if token.tag == "ol" else token.info
                boxes.append(Box(_BOX_OF_TOKEN[token.tag], str(number)))
                blocks.append(boxes[-1])
            elif token.tag in _BOX_OF_TOKEN:
                boxes.pop()
        return boxes[0].blocks


def _span(tag: Tag, way: str) -> int:
    typed = tag.attributes.get(way, "")
    return min(int(typed), MOST_SPANNED) if re.fullmatch("[1-9][0-9]{0,3}", typed) else 1
