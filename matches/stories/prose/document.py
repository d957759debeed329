"""What a piece of writing is made of, whichever way it was typed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple, get_args

MarkKind = Literal["link", "colour", "size", "bold", "italic", "underline", "strike", "sub", "sup"]
MARK_KINDS: tuple[MarkKind, ...] = get_args(MarkKind)
"""Outermost first."""
_LONGEST_ENTRY = 200


class Mark(NamedTuple):
    kind: MarkKind
    value: str = ""


STRIKE = Mark("strike")


class Run(NamedTuple):
    """Marks belong to runs, so tags may overlap and span paragraphs and still come out nested."""

    kind: Literal["text", "code", "break", "picture"]
    text: str = ""
    marks: tuple[Mark, ...] = ()
    source: str = ""
    """A picture's address, on this site or any other."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    runs: list[Run]
    heading: int = 0


@dataclass(frozen=True, slots=True)
class Code:
    text: str


@dataclass(frozen=True, slots=True)
class Rule:
    pass


BoxKind = Literal["quote", "spoiler", "centre", "list", "item", "table", "row", "cell", "header"]
"""A list holds only items, a table only rows, and a row only cells and headers."""


@dataclass(slots=True)
class Box:
    kind: BoxKind
    label: str = ""
    """Who is quoted, a spoiler's title, or the number of an item or of a list's first."""
    blocks: list["Block"] = field(default_factory=list)
    span: tuple[int, int] = (1, 1)
    """How many columns and rows a cell takes up."""


Block = Paragraph | Code | Rule | Box


def parts_of(box: Box) -> list[Box]:
    return [block for block in box.blocks if isinstance(block, Box)]


def items_of(box: Box) -> list[Box]:
    """A list's items. Where they all have one number, as Markdown allows, they count up from it."""
    items = parts_of(box)
    if box.label and len({item.label for item in items}) == 1:
        return [Box("item", str(n), item.blocks) for n, item in enumerate(items, int(box.label))]
    return items


def untabled(table: Box) -> list[Block]:
    """For a format with no tables: a line to each row, or else its cells one after another."""
    blocks: list[Block] = []
    for row in parts_of(table):
        inside = [block for cell in parts_of(row) for block in _uncentred(cell.blocks)]
        lines = [block.runs for block in inside if isinstance(block, Paragraph)]
        if lines and len(lines) == len(inside) and not is_layout(row):
            between = Run("text", " · ")
            blocks.append(Paragraph([run for line in lines for run in (between, *line)][1:]))
        else:
            blocks += inside
    return blocks


def is_layout(row: Box) -> bool:
    """Whether it sets whole passages side by side, rather than a few words to a cell."""
    for cell in parts_of(row):
        match _uncentred(cell.blocks):
            case []:
                pass
            case [Paragraph(runs)] if sum(len(run.text) for run in runs) <= _LONGEST_ENTRY:
                pass
            case _:
                return True
    return False


def _uncentred(blocks: list[Block]) -> list[Block]:
    match blocks:
        case [Box("centre", _, inside)]:
            return _uncentred(inside)
    return blocks


def paragraphs_in(blocks: Sequence[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        elif isinstance(block, Box):
            yield from paragraphs_in(block.blocks)


def spoiler_title(box: Box) -> str:
    """For a format that can't hide one, and so must say what it is."""
    return f"Spoiler ({box.label})" if box.label else "Spoiler"


def nested(
    runs: Sequence[Run],
    show: Callable[[Run], str],
    wrap: Callable[[Mark, str], str],
    join: Callable[[list[str]], str] = "".join,
    depth: int = 0,
) -> str:
    """`show` each run, and `wrap` each stretch of runs that share a mark."""
    parts: list[str] = []
    for marks, stretch in groupby(runs, lambda run: run.marks[depth : depth + 1]):
        if marks:
            parts.append(wrap(marks[0], nested(list(stretch), show, wrap, join, depth + 1)))
        else:
            parts.extend(map(show, stretch))
    return join(parts)
