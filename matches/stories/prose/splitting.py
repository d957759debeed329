"""Long writing as posts that fit, in any markup.

Blocks are cut, never what was written from them. So each post is written whole, and whatever
marks and boxes cross a cut are closed before it and opened again after it.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from matches.stories.prose.document import Block, Box, Code, Mark, Paragraph, Run, items_of
from matches.stories.prose.forms import Writer

_GAP = "\n\n"
_SENTENCE_END = re.compile(r"(?<=[.!?…][\"'”’)] )|(?<=[.!?…] )|(?<=[。！？])")
_WORD_END = re.compile(r"(?<=\s)(?=\S|\Z)")
_FEW_LETTERS = re.compile(r".{1,20}", re.DOTALL)


@dataclass(frozen=True)
class Together:
    """Cut only if it can't fit in a post of its own."""

    nodes: Sequence["Node"]


Node = Block | Together
_Join = Callable[[Sequence[Any]], Node]


def blocks_in(node: Node) -> Iterator[Block]:
    if isinstance(node, Together):
        for inner in node.nodes:
            yield from blocks_in(inner)
    else:
        yield node


def split(
    whole: Together, write: Writer, limit: int, size: Callable[[str], int] = len
) -> list[str]:
    """Numbered, if there is more than one. The `size` of two texts must be the sum of theirs."""
    if size(text := write(list(blocks_in(whole)))) <= limit:
        return [text]

    def number(part: int, of: int) -> str:
        return write([Paragraph([Run("text", f"Part {part} of {of}", (Mark("bold"),))])]) + _GAP

    posts = _Posts(write, size, limit - size(number(size(text), size(text))))
    posts.pour(whole.nodes, Together)
    texts = [_GAP.join(post) for post in posts.posts if post]
    return [number(part, len(texts)) + text for part, text in enumerate(texts, start=1)]


class _Posts:
    def __init__(self, write: Writer, size: Callable[[str], int], room: int) -> None:
        self.write, self.size, self.room = write, size, room
        self.posts: list[list[str]] = [[]]
        self.left = room

    def pour(self, nodes: Sequence[Node], join: _Join) -> None:
        """`join` puts some of the nodes back in whatever they came out of."""
        start = 0
        while start < len(nodes):
            if count := self._most_that_fit(nodes, start, join):
                self._put(join(nodes[start : start + count]))
                start += count
            elif self._size_of(join([nodes[start]])) <= self.room:
                self._start_a_post()
            else:
                self._cut(nodes[start], join)
                start += 1

    def _cut(self, node: Node, join: _Join) -> None:
        if self.left < self.room // 2:
            self._start_a_post()
        if lighter := self._lightened(node, join):
            self.pour(lighter, join)
        else:
            parts, rejoin = _taken_apart(node)
            self.pour(parts, lambda some: join([rejoin(some)]))

    def _most_that_fit(self, nodes: Sequence[Node], start: int, join: _Join) -> int:
        """By doubling, so that the cost goes with the post and not with all that is to come."""

        def size_with(count: int) -> int:
            return self._size_of(join(nodes[start : start + count]))

        most, fit, tried = len(nodes) - start, 0, 1
        while fit < most and size_with(tried) <= self.left:
            fit, tried = tried, min(tried * 2, most)
        return fit + bisect_right(range(fit + 1, tried), self.left, key=size_with)

    def _lightened(self, node: Node, join: _Join) -> list[Node]:
        """With a label or address that would take up too much of every post said once, as text."""
        if isinstance(node, Box) and node.label and node.kind not in ("list", "item"):
            shell = replace(node, blocks=[Paragraph([Run("text", "x")])])
            if self._size_of(join([shell])) > self.room // 4:
                return [Paragraph([Run("text", node.label)]), replace(node, label="")]
        if isinstance(node, Paragraph):
            samples = {_address(run): run._replace(text="x") for run in node.runs}
            heavy = {
                address
                for address, run in samples.items()
                if address and self._size_of(join([Paragraph([run])])) > self.room // 2
            }
            if heavy:
                return [replace(node, runs=list(_spelt_out(node.runs, heavy)))]
        return []

    def _written(self, node: Node) -> str:
        return self.write(list(blocks_in(node)))

    def _size_of(self, node: Node) -> int:
        return self.size(self._written(node))

    def _put(self, node: Node) -> None:
        if text := self._written(node):
            self.posts[-1].append(text)
            self.left -= self.size(text + _GAP)

    def _start_a_post(self) -> None:
        self.posts.append([])
        self.left = self.room


def _taken_apart(node: Node) -> tuple[Sequence[Node], _Join]:
    match node:
        case Together(nodes):
            return nodes, Together
        case Box("list"):
            return items_of(node), lambda some: Box("list", some[0].label, list(some))
        case Box(blocks=blocks):
            return blocks, lambda some: replace(node, blocks=list(some))
        case Code(text):
            for pattern in (re.compile(r".*\n|.+"), re.compile(r"\S+\s*|\s+"), _FEW_LETTERS):
                if len(texts := pattern.findall(text)) > 1:
                    return list(map(Code, texts)), lambda some: Code("".join(c.text for c in some))
        case Paragraph(runs):
            for stretches in _finer_and_finer(runs):
                if len(stretches) > 1:
                    return [replace(node, runs=some) for some in stretches], _run_together
    raise ValueError("A post this short has no room for any writing.")


def _run_together(paragraphs: Sequence[Paragraph]) -> Paragraph:
    return replace(paragraphs[0], runs=[run for one in paragraphs for run in one.runs])


def _finer_and_finer(runs: Sequence[Run]) -> Iterator[list[list[Run]]]:
    for end in (None, _SENTENCE_END, _WORD_END):
        stretches: list[list[Run]] = [[]]
        for run in runs:
            texts = end.split(run.text) if end and run.kind in ("text", "code") else [run.text]
            for index, text in enumerate(texts):
                if index:
                    stretches.append([])
                if text or not run.text:
                    stretches[-1].append(run._replace(text=text))
            if run.kind == "break":
                stretches.append([])
        yield list(filter(None, stretches))
    yield [[run] for run in runs]
    yield [[runs[0]._replace(text=text)] for text in _FEW_LETTERS.findall(runs[0].text)]


def _address(run: Run) -> str:
    links = (mark.value for mark in run.marks if mark.kind == "link")
    return " ".join(filter(None, [run.source, *links]))


def _spelt_out(runs: Sequence[Run], addresses: set[str]) -> Iterator[Run]:
    for address, stretch in groupby(runs, _address):
        if address not in addresses:
            yield from stretch
            continue
        for run in stretch:
            marks = tuple(mark for mark in run.marks if mark.kind != "link")
            yield Run("text" if run.source else run.kind, run.text, marks)
        if run.text != address:
            yield Run("text", f" ({address}) ", marks)
