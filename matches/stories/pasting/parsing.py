"""A paste's HTML as a tree, at a cost in proportion to its size."""

import re
from collections.abc import Mapping
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from lxml import etree

from legion.core.refusals import Refusal
from matches.stories.pasting import bounds

_EMBEDDED = re.compile(rb"""(<img\b[^<>]*?\bsrc=["'])(data:[^"']*+)""", re.IGNORECASE)
# libxml2 would end these where a block begins, as browsers don't, unless it doesn't know them.
_ENDED_EARLY = re.compile(
    rb"(</?)(?=(?:[abius]|strike|font|span|big|small|tt|h\d)[\s>])", re.IGNORECASE
)


def parsed(html: bytes) -> Element:
    if html.count(b"<") > bounds.MOST_MARKUP:
        raise Refusal(bounds.TOO_INTRICATE)
    tree = _Tree()
    html = _EMBEDDED.sub(tree.set_aside, html)
    if len(html) > bounds.MAX_HTML_MEGABYTES * 2**20:
        raise Refusal(bounds.TOO_INTRICATE)
    target: Any = tree  # lxml's stubs ask for methods that are optional
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, target=target)
    etree.fromstring(b"<body>" + _ENDED_EARLY.sub(rb"\1x-", html), parser)
    return tree.page


class _Tree:
    """Of Python's own elements, since libxml2's are slow to take a great many attributes."""

    def __init__(self) -> None:
        self.builder = TreeBuilder()
        self.page = self.builder.start("div", {})
        self.data = self.builder.data
        self.pictures: dict[str, str] = {}
        self.depth = 0

    def set_aside(self, picture: re.Match[bytes]) -> bytes:
        stand_in = f"data:{len(self.pictures)}"
        self.pictures[stand_in] = picture[2].decode(errors="replace")
        return picture[1] + stand_in.encode()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.depth > bounds.MAX_DEPTH:
            raise Refusal(bounds.TOO_INTRICATE)
        element = self.builder.start(tag.removeprefix("x-"), dict(attributes))
        if picture := self.pictures.get(element.get("src", "")):
            element.set("src", picture)

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.builder.end(tag.removeprefix("x-"))

    def close(self) -> None:
        self.builder.end("div")
