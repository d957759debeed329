"""How many words a reader gets. Marks, bullets, pictures and bare punctuation aren't words."""

from collections.abc import Iterator, Sequence

from matches.stories.prose.document import Block, Box, Code, Paragraph


def words_in(blocks: Sequence[Block]) -> int:
    return sum(any(map(str.isalnum, word)) for text in _texts(blocks) for word in text.split())


def _texts(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Paragraph(runs):
                yield "".join(run.text if run.kind in ("text", "code") else " " for run in runs)
            case Code(text):
                yield text
            case Box(kind, label, inside):
                if kind in ("quote", "spoiler"):
                    yield label
                yield from _texts(inside)
