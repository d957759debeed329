"""Exports read back as a forum would show them."""

import re
from html import unescape

from markdown_it import MarkdownIt

ODD = 'Zoë "O\'Dea" <3 [b] =1+1 @everyone *x* &amp; #'
SAFE_TAGS = {"b", "i", "u", "quote", "code", "url", "img", "color", "list", "*"}
_TAG = re.compile(
    r"\[code\](.*?)\[/code\]|\[/?([a-z]+|\*)(?:=[^\]]*)?\]", re.DOTALL | re.IGNORECASE
)


def shown(text, style):
    if style == "markdown":
        return unescape(re.sub(r"<[^>]*>", "", MarkdownIt().render(text)))
    assert {tag for _, tag in _TAG.findall(text) if tag} <= SAFE_TAGS
    return _TAG.sub(lambda found: found[1] or "", text)


def rename(row, name):
    type(row).objects.filter(pk=row.pk).update(name=name)
