"""Writing as bare words, for search and previews."""

from collections.abc import Iterator, Sequence

from matches.stories.prose.document import Block, Box, Code, Paragraph, items_of


def plain_of(blocks: Sequence[Block], *, spoilers: bool) -> str:
    return "\n\n".join(_paragraphs(blocks, spoilers))


def _paragraphs(blocks: Sequence[Block], spoilers: bool) -> Iterator[str]:
    for block in blocks:
        match block:
            case Paragraph(runs):
                yield "".join("\n" if run.kind == "break" else run.text for run in runs)
            case Code(text):
                yield text
            case Box("list"):
                yield from _paragraphs(items_of(block), spoilers)
            case Box(kind, label, inside) if spoilers or kind != "spoiler":
                lead = label and (f"{label}. " if kind == "item" else f"{label}: ")
                yield lead + plain_of(inside, spoilers=spoilers)
