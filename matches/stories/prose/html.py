"""Writing as part of a page."""

from collections.abc import Sequence
from html import escape

import nh3
from django.utils.safestring import SafeString

from legion.core.colours import COLOURS
from matches.stories.prose.addresses import OWN_PICTURE
from matches.stories.prose.document import (
    Block,
    Box,
    Code,
    Mark,
    Paragraph,
    Run,
    items_of,
    nested,
)

TOP_HEADING = 3
"""Below the page's own title, and the piece's."""

_ELEMENTS = {"bold": "strong", "italic": "em", "underline": "u", "strike": "s"}
_BLOCKS = "p h3 h4 h5 h6 pre hr blockquote cite details summary div ul ol li"

# Everything below escapes what it writes. This is the second lock on the door.
_CLEANER = nh3.Cleaner(
    tags={*_BLOCKS.split(), *_ELEMENTS.values(), "a", "br", "code", "img", "span"},
    attributes={"*": set(), "a": {"href"}, "img": {"src", "alt"}, "li": {"value"}},
    allowed_classes={
        "div": {"centred"},
        "span": {"size-small", "size-large", *(f"colour-{colour}" for colour in COLOURS)},
    },
    attribute_filter=lambda _, name, value: (
        None if name == "src" and not OWN_PICTURE.fullmatch(value) else value
    ),
    set_tag_attribute_values={"img": {"loading": "lazy"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow ugc noopener noreferrer",
)


def html_of(blocks: Sequence[Block]) -> SafeString:
    return SafeString(_CLEANER.clean(_Page().blocks(blocks)))


class _Page:
    def __init__(self) -> None:
        self.headings: list[int] = []

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(runs, heading):
                name = f"h{self._level(heading)}" if heading else "p"
                return f"<{name}>{nested(runs, _run, _marked)}</{name}>"
            case Code(text):
                return f"<pre><code>{escape(text)}</code></pre>"
            case Box():
                return self._box(block)
        return "<hr>"

    def _level(self, typed: int) -> int:
        """No level is skipped, whichever ones were typed, so a screen reader can follow them."""
        self.headings = [*(level for level in self.headings if level < typed), typed]
        return min(TOP_HEADING + len(self.headings) - 1, 6)

    def _box(self, box: Box) -> str:
        inside = self.blocks(items_of(box) if box.kind == "list" else box.blocks)
        label = escape(box.label)
        match box.kind:
            case "quote":
                return f"<blockquote>{label and f'<cite>{label}</cite> '}{inside}</blockquote>"
            case "spoiler":
                return f"<details><summary>{label or 'Spoiler'}</summary> {inside}</details>"
            case "centre":
                return f'<div class="centred">{inside}</div>'
            case "list":
                return f"<ol>{inside}</ol>" if label else f"<ul>{inside}</ul>"
            case "item":
                return f'<li value="{label}">{inside}</li>' if label else f"<li>{inside}</li>"


def _run(run: Run) -> str:
    match run.kind:
        case "break":
            return "<br>\n"
        case "code":
            return f"<code>{escape(run.text)}</code>"
        case "picture":
            return f'<img src="{escape(run.source)}" alt="{escape(run.text)}">'
    return escape(run.text)


def _marked(mark: Mark, inside: str) -> str:
    if mark.kind == "link":
        return f'<a href="{escape(mark.value)}">{inside}</a>'
    if name := _ELEMENTS.get(mark.kind):
        return f"<{name}>{inside}</{name}>"
    return f'<span class="{mark.kind}-{mark.value}">{inside}</span>'
