"""A document as BBCode or Markdown: whole, or in posts that fit."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from html import escape

from wcwidth import wcswidth

from legion.core.forums import Forum
from matches.stories.exports.document import (
    Block,
    Bullets,
    Document,
    Heading,
    Line,
    Paragraph,
    Picture,
    Section,
    Table,
    Writing,
)
from matches.stories.folding import one_line
from matches.stories.prose import document as prose
from matches.stories.prose import to_bbcode, to_markdown
from matches.stories.prose.addresses import resolver_for
from matches.stories.prose.bbcode import bbcode_of
from matches.stories.prose.forms import fitting_of
from matches.stories.prose.markdown import markdown_of
from matches.stories.prose.splitting import Node, Together, blocks_in, split

_CODE_TAG = re.compile(r"\[\s*/?\s*code", re.IGNORECASE)


def size_on_a_forum(text: str) -> int:
    """As the strictest count it: in bytes, once escaped for a page, with two to a line's end."""
    return len(escape(text).encode()) + text.count("\n")


class Style(ABC):
    name: str

    def __init__(self, address: str, forum: Forum) -> None:
        self.address, self.absolute, self.forum = address, resolver_for(address), forum

    def write(self, document: Document) -> str:
        return self._text(Section(document)) + "\n"

    def posts(self, document: Document) -> list[str]:
        whole = Together(list(map(self.node, document)))
        return split(whole, self.written, self.forum.longest_post, size_on_a_forum)

    def _text(self, block: Block) -> str:
        match block:
            case Section(blocks):
                return "\n\n".join(filter(None, map(self._text, blocks)))
            case Writing(body):
                return self.writing(body)
        return self.written(list(blocks_in(self.node(block))))

    def node(self, block: Block) -> Node:
        match block:
            case Heading(text, is_title):
                return _paragraph([Line(text)], heading=1 if is_title else 2)
            case Paragraph(lines):
                return _paragraph(lines)
            case Bullets(lines):
                return _bullets(lines) if lines else Together([])
            case Table():
                return self.table(block) if block.rows else Together([])
            case Picture(address, alt):
                return prose.Paragraph([prose.Run("picture", alt, source=address)])
            case Writing(body):
                return Together(fitting_of(body).blocks_for(self.written))
            case Section(blocks):
                return Together(list(map(self.node, blocks)))

    @abstractmethod
    def written(self, blocks: Sequence[prose.Block]) -> str: ...

    @abstractmethod
    def writing(self, body: str) -> str: ...

    def table(self, table: Table) -> prose.Block:
        return prose.Code(_aligned(table))


class BBCode(Style):
    name = "BBCode"

    def written(self, blocks: Sequence[prose.Block]) -> str:
        return bbcode_of(blocks, self.absolute, self.forum)

    def writing(self, body: str) -> str:
        return to_bbcode(body, self.address, self.forum)

    def table(self, table: Table) -> prose.Block:
        if self.forum.has_tables:
            rows = [_row("header", table.headings), *(_row("cell", row) for row in table.rows)]
            return prose.Box("table", blocks=rows)
        text = _aligned(table)
        # Nothing can be escaped inside [code], so such a name would end the block.
        return _bullets(_in_words(table)) if _CODE_TAG.search(text) else prose.Code(f"\n{text}\n")


class Markdown(Style):
    """Keeps to CommonMark, which has no tables."""

    name = "Markdown"

    def written(self, blocks: Sequence[prose.Block]) -> str:
        return markdown_of(blocks, self.absolute)

    def writing(self, body: str) -> str:
        return to_markdown(body, self.address)


STYLES: dict[str, type[BBCode | Markdown]] = {"bbcode": BBCode, "markdown": Markdown}


def _paragraph(lines: Iterable[Line], heading: int = 0) -> prose.Paragraph:
    runs = []
    for line in lines:
        if text := one_line(line.text):
            link = [prose.Mark("link", line.link)] if line.link else []
            marks = (*link, *[prose.Mark("bold")] * line.is_bold)
            runs += [prose.Run("break"), prose.Run("text", text, marks)]
    return prose.Paragraph(runs[1:], heading)


def _bullets(lines: Iterable[Line]) -> prose.Block:
    items: list[prose.Block] = [prose.Box("item", blocks=[_paragraph([line])]) for line in lines]
    return prose.Box("list", blocks=items)


def _row(kind: prose.BoxKind, cells: Iterable[str | int]) -> prose.Block:
    texts = (_paragraph([Line(str(cell))]) for cell in cells)
    return prose.Box("row", blocks=[prose.Box(kind, blocks=[text]) for text in texts])


def _width(text: str) -> int:
    """In a fixed-width font, where 虎 takes two places and an accent none."""
    width = wcswidth(text)
    return len(text) if width < 0 else width


def _aligned(table: Table) -> str:
    rows = [[one_line(str(cell)) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        space = " " * (widths[column] - _width(cell))
        return cell + space if column in table.word_columns else space + cell

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows)


def _in_words(table: Table) -> Iterable[Line]:
    for place, name, *rest in table.rows:
        cells = zip(table.headings[2:], rest, strict=True)
        figures = ", ".join(f"{heading} {cell}" for heading, cell in cells if cell != "")
        yield Line(f"{place}. {name}: {figures}")
