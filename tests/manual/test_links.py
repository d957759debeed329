"""The manual hangs together: its links lead somewhere, and something leads to each page."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from django.urls import reverse
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.md")])


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links_from(page):
    """Each as a file and an anchor. Those that leave the repository are passed over."""
    inline = (child for token in tokens_of(page) for child in token.children or ())
    for token in inline:
        if address := token.attrGet("href") or token.attrGet("src"):
            parts = urlsplit(address)
            if not parts.scheme:
                target = page.parent / unquote(parts.path) if parts.path else page
                yield target.resolve(), parts.fragment


def anchors_in(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    headings = (tokens[n + 1] for n, token in enumerate(tokens) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", one.content.lower()).replace(" ", "-") for one in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links_from(page)
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ]
    assert broken == []


def test_the_readme_or_the_helps_index_lists_every_page():
    indexes = (ROOT / "README.md", ROOT / "docs/help/README.md")
    listed = {target for index in indexes for target, _ in links_from(index)}
    assert [page.name for page in ROOT.glob("docs/**/*.md") if page.resolve() not in listed] == []


def test_the_rules_page_points_at_every_section_of_the_sites(client, fed):
    fed.turn_on("stamina")
    on_site = client.get(reverse("rules")).text
    in_manual = (ROOT / "docs/help/rules.md").read_text(encoding="utf-8")
    sections = re.findall(r'<section id="([\w-]+)"', on_site)
    assert re.findall(r"`/rules/#([\w-]+)`", in_manual) == sections
