"""Writing for a forum, in only the tags that it knows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from legion.core.forums import Forum
from legion.engine.markup import escape_bbcode
from matches.stories.prose.addresses import Resolver
from matches.stories.prose.document import (
    MARK_KINDS,
    STRIKE,
    Block,
    Box,
    Code,
    Mark,
    Paragraph,
    Run,
    items_of,
    nested,
    parts_of,
    spoiler_title,
    untabled,
)

_TAGS = {"underline": "u", "italic": "i", "bold": "b"}
_IN_A_TABLE = {"table": "table", "row": "tr", "cell": "td", "header": "th"}
# The pure colours of these names can't be read on a pale forum.
_DARKER = {"gold": "goldenrod", "lime": "olivedrab", "pink": "deeppink", "silver": "gray"}
_ENDS_CODE = re.compile(r"\[/code", re.IGNORECASE)
_FITS_IN_A_TAG = re.compile(r"[^\"\[\]]+")
_YOUTUBE = re.compile(r"https://www\.youtube\.com/watch\?v=([\w-]{11})", re.ASCII)


def bbcode_of(blocks: Sequence[Block], absolute: Resolver, forum: Forum) -> str:
    return _Post(absolute, forum).blocks(blocks)


@dataclass(frozen=True)
class _Post:
    absolute: Resolver
    forum: Forum
    quotes_open: int = 0

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "\n\n".join(filter(None, map(self._block, blocks)))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(runs, 0):
                return self._video(runs) or self._runs(runs)
            case Paragraph(runs, level):
                return self._heading(runs, level)
            case Code(text):
                return escape_bbcode(text) if _ENDS_CODE.search(text) else f"[code]{text}[/code]"
            case Box():
                return self._box(block)
        return self.forum.rule or "―" * 12

    def _heading(self, runs: Sequence[Run], level: int) -> str:
        if self.forum.heading:
            return self.forum.heading.format(self._runs(runs), min(level, 3))
        stress = Mark("size", "large") if self.forum.large else Mark("underline")
        return self._runs(runs, Mark("bold"), *[stress] * (level == 1))

    def _video(self, runs: Sequence[Run]) -> str:
        """One that stands alone plays in the post. A link in the writer's own words stays one."""
        match runs:
            case [Run("text", "Video on youtube.com", (Mark("link", address),))]:
                if video := _YOUTUBE.fullmatch(address):
                    return self.forum.youtube.format(video[1])
        return ""

    def _box(self, box: Box) -> str:
        forum = self.forum
        match box.kind:
            case "list":
                return self._list(items_of(box))
            case "table" if not (forum.has_tables and _is_a_grid(box)):
                return self.blocks(untabled(box))
            case "table" | "row" | "cell" | "header":
                tag, gap = _IN_A_TABLE[box.kind], "" if box.kind in ("table", "row") else "\n\n"
                return f"[{tag}]{gap.join(map(self._block, box.blocks))}[/{tag}]"
            case "quote":
                return self._quote(box.blocks, box.label, forum.quote_of)
            case "spoiler" if forum.spoiler:
                return _title(box.label) + forum.spoiler.format(self.blocks(box.blocks))
            case "spoiler":
                return self._quote(box.blocks, spoiler_title(box))
            case "centre" if forum.centre:
                return forum.centre.format(self.blocks(box.blocks))
        return self.blocks(box.blocks)

    def _quote(self, blocks: Sequence[Block], label: str, with_label: str = "") -> str:
        if self.quotes_open == self.forum.deepest_quote:
            return _title(label) + self.blocks(blocks)
        inside = replace(self, quotes_open=self.quotes_open + 1).blocks(blocks)
        if with_label and _FITS_IN_A_TAG.fullmatch(label):
            return with_label.format(inside, label)
        return f"[quote]{_title(label)}{inside}[/quote]"

    def _list(self, items: Sequence[Box]) -> str:
        numbers = [item.label for item in items]
        counts_from_one = numbers == [str(n + 1) for n in range(len(items))]
        if any(numbers) and not (counts_from_one and self.forum.numbers):
            return "\n".join(f"{item.label}. {self.blocks(item.blocks)}" for item in items)
        inside = "".join(self.forum.item.format(self.blocks(item.blocks)) for item in items)
        return (self.forum.numbers if any(numbers) else self.forum.bullets).format(inside)

    def _runs(self, runs: Sequence[Run], *added: Mark) -> str:
        def arranged(run: Run) -> Run:
            """With any strike outermost, so that it is put into words only once."""
            marks = {mark.kind: mark for mark in (*added, *run.marks)}.values()
            order = sorted(marks, key=lambda mark: (mark != STRIKE, MARK_KINDS.index(mark.kind)))
            return run._replace(marks=tuple(order))

        ordered = [arranged(run) if added or STRIKE in run.marks else run for run in runs]
        return nested(ordered, self._run, self._marked)

    def _run(self, run: Run) -> str:
        if run.kind == "picture":
            return f"[img]{self.absolute(run.source)}[/img]"
        # Code inside a line is left as text, since [code] makes a block on a forum.
        if run.kind == "break":
            return "\n"
        # MyBB can't have one of these tags inside itself, even the empty pair that escapes a "[".
        in_use = {mark.kind for mark in run.marks}
        spare = next((tag for kind, tag in _TAGS.items() if kind not in in_use), "")
        pair = f"[{spare}][/{spare}]" if spare else self.forum.colour.format("", "red")
        return escape_bbcode(run.text, pair)

    def _marked(self, mark: Mark, inside: str) -> str:
        forum = self.forum
        match mark.kind:
            case "link":
                return self._link(self.absolute(mark.value), inside)
            case "colour":
                return forum.colour.format(inside, _DARKER.get(mark.value, mark.value))
            case "size" if pattern := forum.small if mark.value == "small" else forum.large:
                return pattern.format(inside)
            case "strike" if inside.strip():
                return (forum.strike or "(struck out: {0})").format(inside)
        tag = _TAGS.get(mark.kind)
        return f"[{tag}]{inside}[/{tag}]" if tag else inside

    def _link(self, address: str, inside: str) -> str:
        if address.lower().startswith("mailto:"):
            mailbox = address[len("mailto:") :].partition("?")[0]
            if self.forum.email:
                return self.forum.email.format(inside, mailbox)
            return inside if mailbox in inside else f"{inside} ({mailbox})"
        # An IPv6 address would end the tag early.
        return f"{inside}: {address}" if "]" in address else f"[url={address}]{inside}[/url]"


def _title(label: str) -> str:
    return f"[b]{escape_bbcode(label)}:[/b]\n" if label else ""


def _is_a_grid(table: Box) -> bool:
    return all(cell.span == (1, 1) for row in parts_of(table) for cell in parts_of(row))
