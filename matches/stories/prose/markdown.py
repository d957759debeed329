"""Writing as Markdown that reads the same anywhere."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from legion.engine.markup import escape_markdown
from matches.stories.prose.addresses import Resolver
from matches.stories.prose.document import (
    Block,
    Box,
    Code,
    Mark,
    Paragraph,
    Run,
    items_of,
    nested,
    spoiler_title,
    untabled,
)

_DELIMITERS = {"bold": "**", "italic": "*", "strike": "~~"}
_TAGS = {"bold": "b", "italic": "i", "strike": "s"}
_OPENS_ON_PUNCTUATION = re.compile(r"[*~]++\W")


def markdown_of(blocks: Sequence[Block], absolute: Resolver) -> str:
    return _File(absolute).blocks(blocks)


def draft_of(blocks: Sequence[Block]) -> str:
    """For a writer to go on with, here. A line that would need a letter's code keeps its tags."""
    return _File(str, is_draft=True).blocks(blocks)


@dataclass(frozen=True)
class _File:
    absolute: Resolver
    is_draft: bool = False

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(runs, heading):
                lines = [self._line(line) for line in _lines(runs)]
                if heading:
                    # Unescaped, a last "#" would be read as closing the heading.
                    return "#" * heading + re.sub(r"(?<= )#+$", r"\\\g<0>", " ".join(["", *lines]))
                # Two spaces keep a line break that Markdown would otherwise fold away.
                return "  \n".join(lines)
            case Code(text):
                fence = _backticks_for(text, 3)
                return f"{fence}\n{text}\n{fence}"
            case Box():
                return self._box(block)
        return "***"

    def _box(self, box: Box) -> str:
        if box.kind == "list":
            return "\n".join(map(self._box, items_of(box)))
        if box.kind == "table":
            return self.blocks(untabled(box))
        inside = self.blocks(box.blocks)
        if box.kind == "centre":
            return inside
        if box.kind == "item":
            marker = f"{box.label}. " if box.label else "- "
            return marker + inside.replace("\n", "\n" + " " * len(marker))
        label = spoiler_title(box) if box.kind == "spoiler" else box.label
        title = f"**{escape_markdown(label)}:**\n\n" if label else ""
        return "\n".join(f"> {line}" if line else ">" for line in (title + inside).split("\n"))

    def _line(self, runs: Sequence[Run]) -> str:
        line = nested(runs, self._run, self._marked, _joined)
        if self.is_draft and "&#" in line:
            line = nested(runs, self._run, self._tagged, _joined)
        return line.strip()

    def _tagged(self, mark: Mark, inside: str) -> str:
        tag = _TAGS.get(mark.kind)
        return f"[{tag}]{inside}[/{tag}]" if tag else self._marked(mark, inside)

    def _run(self, run: Run) -> str:
        if run.kind == "picture":
            return f"![{escape_markdown(run.text)}]({self.absolute(run.source)})"
        if run.kind == "code":
            ticks = _backticks_for(run.text, 1)
            return f"{ticks} {run.text} {ticks}" if "`" in run.text else ticks + run.text + ticks
        before, words, after = _edges(run.text)
        return before + escape_markdown(words) + after

    def _marked(self, mark: Mark, inside: str) -> str:
        before, words, after = _edges(inside)
        if words and mark.kind == "link":
            words = f"[{words}]({self.absolute(mark.value)})"
        elif words:
            words = _DELIMITERS[mark.kind] + words + _DELIMITERS[mark.kind]
        return before + words + after


def _lines(runs: Sequence[Run]) -> list[list[Run]]:
    """With only the marks that Markdown has."""
    lines: list[list[Run]] = [[]]
    for (kind, marks), alike in groupby(runs, lambda run: (run.kind, _kept(run.marks))):
        if kind == "break":
            lines.append([])
        elif kind == "picture":
            lines[-1] += (run._replace(marks=marks) for run in alike)
        else:
            lines[-1].append(Run(kind, "".join(run.text for run in alike), marks))
    return lines


def _kept(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    return tuple(mark for mark in marks if mark.kind == "link" or mark.kind in _DELIMITERS)


def _joined(parts: list[str]) -> str:
    """Markdown won't see `**NAME:**` end against a letter, but does against that letter's code."""
    for index, (left, right) in enumerate(pairwise(parts.copy())):
        if left.endswith("!") and right.startswith("["):
            parts[index] = parts[index][:-1] + r"\!"
        elif left[-1:].isalnum() and _OPENS_ON_PUNCTUATION.match(right):
            parts[index] = f"{parts[index][:-1]}&#{ord(left[-1])};" if left[1:] else _coded(left)
        elif right[:1].isalnum() and _OPENS_ON_PUNCTUATION.match(left[:-9:-1]):
            parts[index + 1] = _coded(right[0]) + right[1:]
    return "".join(parts)


def _coded(letter: str) -> str:
    return f"&#{ord(letter)};"


def _edges(text: str) -> tuple[str, str, str]:
    words = text.strip()
    start = len(text) - len(text.lstrip())
    return text[:start], words, text[start + len(words) :]


def _backticks_for(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
