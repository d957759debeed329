"""Writing as bare words, for search and previews."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from matches.stories.prose.document import (
    STRIKE,
    Block,
    Box,
    Code,
    Paragraph,
    Run,
    items_of,
    spoiler_title,
    untabled,
)


def plain_of(blocks: Sequence[Block], *, spoilers: bool) -> str:
    return "\n\n".join(filter(None, _paragraphs(blocks, spoilers)))


def _paragraphs(blocks: Sequence[Block], spoilers: bool) -> Iterator[str]:
    for block in blocks:
        match block:
            case Paragraph(runs):
                yield "".join(_words(runs, spoilers))
            case Code(text):
                yield text
            case Box("list"):
                yield from _paragraphs(items_of(block), spoilers)
            case Box("table"):
                yield from _paragraphs(untabled(block), spoilers)
            case Box(kind, label, inside) if spoilers or kind != "spoiler":
                label = spoiler_title(block) if kind == "spoiler" else label
                lead = label and (f"{label}. " if kind == "item" else f"{label}: ")
                yield lead + plain_of(inside, spoilers=spoilers)


def _words(runs: Sequence[Run], with_struck: bool) -> Iterator[str]:
    for is_struck, alike in groupby(runs, lambda run: STRIKE in run.marks):
        words = "".join("\n" if run.kind == "break" else run.text for run in alike)
        if not is_struck or not words.strip():
            yield words
        elif with_struck:
            yield f"(struck out: {words})"
        elif words != words.strip():
            yield " "
