"""Writing as part of a page."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape

import nh3
from django.utils.safestring import SafeString

from legion.core.colours import COLOURS
from matches.stories.prose.addresses import OWN_PICTURE, host_of
from matches.stories.prose.document import (
    Block,
    Box,
    Code,
    Mark,
    Paragraph,
    Run,
    is_layout,
    items_of,
    nested,
    parts_of,
)

TOP_HEADING = 3
"""Below the page's own title, and the piece's."""

_ELEMENTS = {
    "bold": "strong",
    "italic": "em",
    "underline": "u",
    "strike": "s",
    "sub": "sub",
    "sup": "sup",
}
_BLOCKS = "p h3 h4 h5 h6 pre hr blockquote cite details summary div ul ol li table tbody tr td th"


def html_of(blocks: Sequence[Block], hosts: tuple[str, ...]) -> SafeString:
    """A picture that is neither this site's nor on one of `hosts` is a link."""
    return SafeString(_cleaner(hosts).clean(_Page(hosts).blocks(blocks)))


def is_shown(picture: str, hosts: tuple[str, ...]) -> bool:
    return bool(OWN_PICTURE.fullmatch(picture)) or host_of(picture) in hosts


@lru_cache(maxsize=2)
def _cleaner(hosts: tuple[str, ...]) -> nh3.Cleaner:
    """Everything below escapes what it writes. This is the second lock on the door."""
    return nh3.Cleaner(
        tags={*_BLOCKS.split(), *_ELEMENTS.values(), "a", "br", "code", "img", "span"},
        attributes={
            "*": set(),
            "a": {"href"},
            "img": {"src", "alt"},
            "li": {"value"},
            **{cell: {"colspan", "rowspan"} for cell in ("td", "th")},
        },
        tag_attribute_values={
            "div": {"tabindex": {"0"}},
            "img": {"referrerpolicy": {"no-referrer"}},
        },
        allowed_classes={
            "div": {"centred", "table-responsive"},
            "table": {"passages"},
            "span": {"size-small", "size-large", *(f"colour-{colour}" for colour in COLOURS)},
        },
        attribute_filter=lambda _, name, value: (
            None if name == "src" and not is_shown(value, hosts) else value
        ),
        set_tag_attribute_values={"img": {"loading": "lazy"}},
        url_schemes={"http", "https", "mailto"},
        link_rel="nofollow ugc noopener noreferrer",
    )


class _Page:
    def __init__(self, hosts: tuple[str, ...]) -> None:
        self.hosts = hosts
        self.headings: list[int] = []

    def blocks(self, blocks: Sequence[Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(runs, heading):
                name = f"h{self._level(heading)}" if heading else "p"
                return f"<{name}>{nested(runs, self._run, _marked)}</{name}>"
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
            case "table":
                kind = ' class="passages"' if any(map(is_layout, parts_of(box))) else ""
                # Whatever scrolls sideways on a phone must be within the keyboard's reach.
                table = f"<table{kind}>{inside}</table>"
                return f'<div class="table-responsive" tabindex="0">{table}</div>'
            case "row":
                return f"<tr>{inside}</tr>"
            case "cell" | "header":
                name = "td" if box.kind == "cell" else "th"
                spans = zip(("colspan", "rowspan"), box.span, strict=True)
                wide = "".join(f' {way}="{count}"' for way, count in spans if count > 1)
                return f"<{name}{wide}>{inside}</{name}>"

    def _run(self, run: Run) -> str:
        match run.kind:
            case "break":
                return "<br>\n"
            case "code":
                return f"<code>{escape(run.text)}</code>"
            case "picture":
                return self._picture(run)
        return escape(run.text)

    def _picture(self, run: Run) -> str:
        if not is_shown(run.source, self.hosts):
            words = escape(run.text.strip() or run.source)
            is_in_link = run.marks and run.marks[0].kind == "link"
            return words if is_in_link else _marked(Mark("link", run.source), words)
        if run.source.startswith("/"):
            return f'<img src="{escape(run.source)}" alt="{escape(run.text)}">'
        # Old posts say http, which the content security policy doesn't allow.
        source = escape("https://" + run.source.partition("://")[2])
        return f'<img src="{source}" alt="{escape(run.text)}" referrerpolicy="no-referrer">'


def _marked(mark: Mark, inside: str) -> str:
    if mark.kind == "link":
        return f'<a href="{escape(mark.value)}">{inside}</a>'
    if name := _ELEMENTS.get(mark.kind):
        return f"<{name}>{inside}</{name}>"
    return f'<span class="{mark.kind}-{mark.value}">{inside}</span>'
