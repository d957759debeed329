"""From what was typed to blocks.

BBCode's block tags cut the text into stretches, each of which is Markdown. Its other tags ride
through the Markdown parser as placeholders.
"""

import re
from collections.abc import Sequence

from markdown_it.token import Token

from matches.stories.prose.dialect import MARKDOWN
from matches.stories.prose.document import Block, Box, BoxKind, Code, Paragraph, Rule
from matches.stories.prose.runs import RunReader
from matches.stories.prose.tags import Tag, tags_in

MAX_DEPTH = 10
"""Block tags nested deeper keep their words, and lose their boxes."""

_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\x7f\ud800-\udfff\ufdd0\ufeff]")
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_POST_NUMBER = re.compile(r"(?:;\d+|, post: \d.*)$")
_BOX_OF_TAG: dict[str, BoxKind] = {
    "quote": "quote",
    "spoiler": "spoiler",
    "center": "centre",
    "list": "list",
}
_BOX_OF_TOKEN: dict[str, BoxKind] = {
    "blockquote": "quote",
    "ul": "list",
    "ol": "list",
    "li": "item",
}


def read(text: str) -> list[Block]:
    return _Reader(_LINE_END.sub("\n", _NOT_TEXT.sub("", text))).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.runs = RunReader(text)
        self.page = Box("item")
        self.open: list[tuple[Tag | None, Box]] = [(None, self.page)]
        self.stretch: list[str] = []
        self.tallies: dict[str, int] = {}

    def read(self) -> list[Block]:
        position = 0
        for tag in tags_in(self.text):
            self.stretch.append(self.text[position : tag.start])
            position = tag.end
            self._take(tag)
        self.stretch.append(self.text[position:])
        self._end_stretch()
        return self.page.blocks

    def _take(self, tag: Tag) -> None:
        if box_tag := _box_tag(tag):
            self._end_stretch()
            if tag.closing:
                self._close(tag)
            else:
                self._open(tag, box_tag)
        elif tag.name == "*" and self._in_list():
            self._end_stretch()
            if self.open[-1][1].kind == "item":
                self.open.pop()
        elif tag.name == "hr":
            self._end_stretch()
            if not tag.closing:
                self._add(Rule())
        elif tag.name == "code" and self._stands_alone(tag):
            self._end_stretch()
            self._add(Code((tag.content or "").strip("\n")))
        else:
            self.stretch.append(self.runs.placeholder(tag))

    def _stands_alone(self, tag: Tag) -> bool:
        before, after = self.text[tag.start - 1 : tag.start], self.text[tag.end : tag.end + 1]
        return "\n" in (tag.content or "") or (before in "\n" and after in "\n")

    def _in_list(self) -> bool:
        return len(self.open) > 1 and self.open[-1][1].kind in ("list", "item")

    def _open(self, tag: Tag, kind: BoxKind) -> None:
        label = _POST_NUMBER.sub("", tag.value) if kind in ("quote", "spoiler") else ""
        if len(self.open) > MAX_DEPTH:
            self.stretch.append(self.runs.placeholder(label) + "\n\n")
            return
        if kind == "list" and tag.value.lower() in ("1", "a", "i", "decimal"):
            label = "1"
        box = Box(kind, label)
        self._add(box)
        self.open.append((tag, box))

    def _close(self, tag: Tag) -> None:
        for depth, (opener, _) in enumerate(self.open):
            if opener is tag.opener:
                del self.open[depth:]
                return

    def _add(self, block: Block) -> None:
        box = self.open[-1][1]
        if box.kind == "list":
            item = Box("item")
            box.blocks.append(item)
            self.open.append((None, item))
        self.open[-1][1].blocks.append(block)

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
                    blocks.append(Paragraph(runs, heading))
            elif token.type.startswith("heading"):
                heading = int(token.tag[1]) if token.nesting > 0 else 0
            elif token.type == "fence":
                blocks.append(Code(self.runs.as_typed(token.content).strip("\n")))
            elif token.type == "hr":
                blocks.append(Rule())
            elif token.tag in _BOX_OF_TOKEN and token.nesting > 0:
                number = token.attrs.get("start", 1) if token.tag == "ol" else token.info
                boxes.append(Box(_BOX_OF_TOKEN[token.tag], str(number)))
                blocks.append(boxes[-1])
            elif token.tag in _BOX_OF_TOKEN:
                boxes.pop()
        return boxes[0].blocks


def _box_tag(tag: Tag) -> BoxKind | None:
    if tag.name == "align" and (tag.opener or tag).value.lower() in ("center", "centre"):
        return "centre"
    return _BOX_OF_TAG.get(tag.name)
