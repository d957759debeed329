"""A document as BBCode or Markdown."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable

from wcwidth import wcswidth

from legion.engine.markup import escape_bbcode, escape_markdown
from matches.stories import prose
from matches.stories.exports.document import (
    Block,
    Bullets,
    Document,
    Heading,
    Line,
    Paragraph,
    Table,
    Writing,
)
from matches.stories.folding import one_line

_CODE_TAG = re.compile(r"\[\s*/?\s*code", re.IGNORECASE)


class Style(ABC):
    line_break: str

    def __init__(self, address: str) -> None:
        self.address = address

    def write(self, document: Document) -> str:
        return "\n\n".join(filter(None, map(self._block, document))) + "\n"

    def _block(self, block: Block) -> str:
        match block:
            case Heading(text, is_title):
                return self.heading(one_line(text), is_title)
            case Paragraph(lines):
                return self.line_break.join(self.line(line) for line in lines if line.text)
            case Bullets(lines):
                return self.bullets(map(self.line, lines)) if lines else ""
            case Table():
                return self.table(block) if block.rows else ""
            case Writing(body):
                return self.writing(body).strip("\n")

    @abstractmethod
    def heading(self, text: str, is_title: bool) -> str: ...

    @abstractmethod
    def line(self, line: Line) -> str: ...

    @abstractmethod
    def bullets(self, items: Iterable[str]) -> str: ...

    @abstractmethod
    def table(self, table: Table) -> str: ...

    @abstractmethod
    def writing(self, body: str) -> str: ...


class BBCode(Style):
    """Keeps to the tags that every forum has: none for a size, a heading or a table."""

    line_break = "\n"

    def heading(self, text: str, is_title: bool) -> str:
        return ("[b][u]{}[/u][/b]" if is_title else "[b]{}[/b]").format(escape_bbcode(text))

    def line(self, line: Line) -> str:
        text = escape_bbcode(one_line(line.text))
        if "]" in line.link:
            # An IPv6 address would end the tag early.
            text = f"{text}: {line.link}"
        elif line.link:
            text = f"[url={line.link}]{text}[/url]"
        return f"[b]{text}[/b]" if line.is_bold else text

    def bullets(self, items: Iterable[str]) -> str:
        return "\n".join(["[list]", *(f"[*]{item}" for item in items), "[/list]"])

    def table(self, table: Table) -> str:
        text = _aligned(table)
        if _CODE_TAG.search(text):
            # Nothing can be escaped inside [code], so such a name would end the block.
            return self.bullets(map(self.line, _in_words(table)))
        return f"[code]\n{text}\n[/code]"

    def writing(self, body: str) -> str:
        return prose.to_bbcode(body, self.address)


class Markdown(Style):
    """Keeps to CommonMark, which has no tables."""

    line_break = "  \n"

    def heading(self, text: str, is_title: bool) -> str:
        # Unescaped, a last "#" would be read as closing the heading.
        escaped = re.sub(r"(?<= )#+$", r"\\\g<0>", escape_markdown(text))
        return f"{'#' if is_title else '##'} {escaped}"

    def line(self, line: Line) -> str:
        text = escape_markdown(one_line(line.text))
        if line.link:
            text = f"[{text}]({line.link})"
        return f"**{text}**" if line.is_bold else text

    def bullets(self, items: Iterable[str]) -> str:
        return "\n".join(f"- {item}" for item in items)

    def table(self, table: Table) -> str:
        text = _aligned(table)
        fence = "`" * (max(map(len, ["``", *re.findall("`+", text)])) + 1)
        return f"{fence}\n{text}\n{fence}"

    def writing(self, body: str) -> str:
        return prose.to_markdown(body, self.address)


STYLES: dict[str, type[BBCode | Markdown]] = {"bbcode": BBCode, "markdown": Markdown}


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
