"""Blocks as a writer would type them, with nothing lost.

Marks inside a line are BBCode's, which unlike Markdown's can start and stop anywhere.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from legion.engine.markup import escape_markdown
from matches.stories.prose.document import Block, Box, Code, Mark, Paragraph, Run, nested, parts_of

_TAGS = {"bold": "b", "italic": "i", "underline": "u", "strike": "s", "link": "url"}
_TAGS |= {"colour": "color", "centre": "center", "row": "tr", "cell": "td", "header": "th"}
"""Where they differ from the names of their marks and boxes."""
_SIZES = {"small": "85", "large": "150"}
# Only what could be taken for a mark, so that the rest is as easy to edit as it was to read.
_IN_A_LINE = re.compile(
    r"[\\`*\[]|(?<![^\W_])_|_(?![^\W_])|(?<=~)~|~(?=~)|<(?=[^\s<]+[:@])|&(?=#?\w+;)|^\((?=\w+:|/)"
)
_AT_EITHER_END = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[#+<>|~=^-]))|(?<= )(?=[#-]+$)")


def source_of(blocks: Sequence[Block], pictures: Mapping[str, str]) -> str:
    """`pictures` gives an address for each source. One that has none leaves its description."""
    return _Typist(pictures).blocks(blocks)


@dataclass(frozen=True)
class _Typist:
    pictures: Mapping[str, str]

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(runs, heading):
                lines = groupby(runs, lambda run: run.kind == "break")
                text = "\n".join(self._line(list(line)) for is_end, line in lines if not is_end)
                return f"{'#' * heading} {text}" if heading and text else text
            case Code(text) if "```" in text:
                return "\n".join(self._line([Run("text", line)]) for line in text.split("\n"))
            case Code(text):
                return f"```\n{text}\n```"
            case Box("list"):
                return self._list(block)
            case Box():
                return self._box(block)
        return "---"

    def _box(self, box: Box) -> str:
        tag = _TAGS.get(box.kind, box.kind)
        if box.kind in ("table", "row"):
            gap = "\n" if box.kind == "table" else ""
            inside = gap.join(filter(None, map(self._block, box.blocks)))
        else:
            inside = self.blocks(box.blocks)
            gap = "\n" if "\n" in inside else ""
        if not inside and box.kind not in ("cell", "header"):
            return ""
        ways = zip(("colspan", "rowspan"), box.span, strict=True)
        spans = "".join(f" {way}={number}" for way, number in ways if number > 1)
        return f"[{tag}{spans}]{gap}{inside}{gap}[/{tag}]"

    def _list(self, box: Box) -> str:
        items = parts_of(box)
        if not _suits_markdown(box):
            lines = "".join(f"[*]{self.blocks(item.blocks)}\n" for item in items)
            return f"[list{'=1' * bool(box.label)}]\n{lines}[/list]"
        return "\n".join(filter(None, map(self._item, items)))

    def _item(self, item: Box) -> str:
        marker = f"{item.label}. " if item.label else "- "
        inside = re.sub(r"\n\n(?=- |1\. )", "\n", self.blocks(item.blocks))
        return inside and marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), inside)

    def _line(self, runs: Sequence[Run]) -> str:
        joined: list[Run] = []
        for (is_text, marks), alike in groupby(map(self._shown, runs), _likeness):
            if is_text:
                joined.append(Run("text", "".join(run.text for run in alike), marks))
            else:
                joined += alike
        line = nested(joined, _run, _marked).strip()
        return _AT_EITHER_END.sub(lambda found: f"{found[0]}\\", line)

    def _shown(self, run: Run) -> Run:
        if run.kind != "picture":
            return run
        address = self.pictures.get(run.source)
        return run._replace(source=address) if address else Run("text", run.text, run.marks)


def _likeness(run: Run) -> tuple[bool, tuple[Mark, ...]]:
    return run.kind == "text", run.marks


def _suits_markdown(block: Block) -> bool:
    """A block of BBCode would cut a Markdown list in two."""
    if isinstance(block, Box):
        return block.kind in ("list", "item") and all(map(_suits_markdown, block.blocks))
    return isinstance(block, Paragraph)


def _run(run: Run) -> str:
    if run.kind == "picture":
        return f"![{escape_markdown(run.text)}]({run.source})"
    return _IN_A_LINE.sub(r"\\\g<0>", run.text)


def _marked(mark: Mark, inside: str) -> str:
    if not (words := inside.strip()):
        return inside
    before, _, after = inside.partition(words)
    tag, value = _TAGS.get(mark.kind, mark.kind), _SIZES.get(mark.value, mark.value)
    return f"{before}[{tag}{value and f'={value}'}]{words}[/{tag}]{after}"
