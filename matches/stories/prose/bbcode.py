"""Writing for a forum, in only the tags that they all know."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from legion.engine.markup import escape_bbcode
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
    untabled,
)

_TAGS = {"bold": "b", "italic": "i", "underline": "u"}
# The pure colours of these names can't be read on a pale forum.
_DARKER = {"gold": "goldenrod", "lime": "olivedrab", "pink": "deeppink", "silver": "gray"}
_ENDS_CODE = re.compile(r"\[/code", re.IGNORECASE)


def bbcode_of(blocks: Sequence[Block], absolute: Resolver) -> str:
    return _Post(absolute).blocks(blocks)


@dataclass(frozen=True)
class _Post:
    absolute: Resolver

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "\n\n".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(runs, heading):
                text = nested(runs, self._run, self._marked)
                return f"[b]{text}[/b]" if heading else text
            case Code(text):
                return escape_bbcode(text) if _ENDS_CODE.search(text) else f"[code]{text}[/code]"
            case Box():
                return self._box(block)
        return "―" * 12

    def _box(self, box: Box) -> str:
        if box.kind == "list":
            items = items_of(box)
            if box.label:
                # Forums disagree on how to number a list.
                return "\n".join(f"{item.label}. {self.blocks(item.blocks)}" for item in items)
            lines = "".join(f"[*]{self.blocks(item.blocks)}\n" for item in items)
            return f"[list]\n{lines}[/list]"
        if box.kind == "table":
            return self.blocks(untabled(box))
        inside = self.blocks(box.blocks)
        if box.kind == "centre":
            return inside
        label = box.label or ("Spoiler" if box.kind == "spoiler" else "")
        title = f"[b]{escape_bbcode(label)}:[/b]\n" if label else ""
        return f"[quote]{title}{inside}[/quote]"

    def _run(self, run: Run) -> str:
        if run.kind == "picture":
            return f"[img]{self.absolute(run.source)}[/img]"
        # Code inside a line is left as text, since [code] makes a block on a forum.
        return "\n" if run.kind == "break" else escape_bbcode(run.text)

    def _marked(self, mark: Mark, inside: str) -> str:
        if mark.kind == "link":
            return f"[url={self.absolute(mark.value)}]{inside}[/url]"
        if mark.kind == "colour":
            return f"[color={_DARKER.get(mark.value, mark.value)}]{inside}[/color]"
        tag = _TAGS.get(mark.kind)
        return f"[{tag}]{inside}[/{tag}]" if tag else inside
