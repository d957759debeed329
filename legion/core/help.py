"""The manual's pages for those who play, read from the Markdown in docs/help/.

A comment under a heading, `<!-- forms: ROUTE ROUTE -->`, makes it the topic of those routes.
"""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.urls import reverse
from markdown_it import MarkdownIt

from legion.paths import HELP_DIR

INDEX = "README"
_TOPIC = re.compile(r"^(#+) (.+)\n<!-- forms: (.+) -->$", re.MULTILINE)


@cache
def files() -> dict[str, Path]:
    return {file.stem: file for file in HELP_DIR.glob("*.md")}


@cache
def topics() -> dict[str, str]:
    """The address of each route's help, by the route's name."""
    return {
        route: _address(name, "" if marks == "#" else _anchor(heading))
        for name, file in files().items()
        for marks, heading, routes in _TOPIC.findall(file.read_text(encoding="utf-8"))
        for route in routes.split()
    }


@cache
def page(name: str) -> tuple[str, list[str]]:
    """The title, and the HTML in sections. The files are ours, so the HTML is trusted."""
    title, _, text = files()[name].read_text(encoding="utf-8").partition("\n")
    html = MarkdownIt().enable("table").render(re.sub(r"<!--.*-->", "", text))
    html = re.sub(r"<(h\d)>(.*?)<", lambda m: f'<{m[1]} id="{_anchor(m[2])}">{m[2]}<', html)
    html = re.sub(r'(?s)<a href="([\w./-]+)#?([\w-]*)">(.*?)</a>', _link, html)
    # Whatever scrolls sideways on a phone must be within the keyboard's reach.
    scroller = '<div class="table-responsive" tabindex="0"><table class="table">'
    html = html.replace("<table>", scroller).replace("</table>", "</table></div>")
    return title.removeprefix("# "), re.split(r"(?=<h2 )", html.strip())


def _anchor(heading: str) -> str:
    """As GitHub makes it, so that one link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _address(name: str, anchor: str) -> str:
    path = reverse("help") if name == INDEX else reverse("help-page", args=[name])
    return f"{path}#{anchor}" if anchor else path


def _link(link: re.Match[str]) -> str:
    path, anchor, words = link.groups()
    if (name := path.removesuffix(".md")) in files():
        return f'<a href="{_address(name, anchor)}">{words}</a>'
    source = posixpath.normpath(f"docs/help/{path}")
    return f"{words} (<code>{source}</code> in Legion's source)"
