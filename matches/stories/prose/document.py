"""What a piece of writing is made of, whichever way it was typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple, get_args

MarkKind = Literal["link", "colour", "size", "bold", "italic", "underline", "strike"]
MARK_KINDS: tuple[MarkKind, ...] = get_args(MarkKind)
"""Outermost first."""


class Mark(NamedTuple):
    kind: MarkKind
    value: str = ""


class Run(NamedTuple):
    """Marks belong to runs, so tags may overlap and span paragraphs and still come out nested."""

    kind: Literal["text", "code", "break", "picture"]
    text: str = ""
    marks: tuple[Mark, ...] = ()
    source: str = ""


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


BoxKind = Literal["quote", "spoiler", "centre", "list", "item"]


@dataclass(slots=True)
class Box:
    kind: BoxKind
    label: str = ""
    """Who is quoted, a spoiler's title, or the number of an item or of a list's first."""
    blocks: list["Block"] = field(default_factory=list)


Block = Paragraph | Code | Rule | Box


def items_of(box: Box) -> list[Box]:
    """A list's items. Where they all have one number, as Markdown allows, they count up from it."""
    items = [block for block in box.blocks if isinstance(block, Box)]
    if box.label and len({item.label for item in items}) == 1:
        return [Box("item", str(n), item.blocks) for n, item in enumerate(items, int(box.label))]
    return items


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
