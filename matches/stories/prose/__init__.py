"""Writing, in Markdown, BBCode or both. It is read once, into blocks, and each format shows those.

`site` is the league's address, for links to its own pages and pictures. Without it, that is looked
up when such a link is met.
"""

from functools import cache, lru_cache

from django.utils.safestring import SafeString

from legion.core.models import League
from matches.stories.prose.addresses import Resolver
from matches.stories.prose.bbcode import bbcode_of
from matches.stories.prose.html import html_of
from matches.stories.prose.markdown import markdown_of
from matches.stories.prose.plain import plain_of
from matches.stories.prose.reading import read

__all__ = ["excerpt", "from_bbcode", "to_bbcode", "to_html", "to_markdown", "to_plain"]

_REMEMBERED = 128


@lru_cache(_REMEMBERED)
def to_html(text: str) -> SafeString:
    return html_of(read(text))


def to_bbcode(text: str, site: str | None = None) -> str:
    """With only the tags that every forum knows."""
    return bbcode_of(read(text), _absolute(site))


def to_markdown(text: str, site: str | None = None) -> str:
    """With no BBCode and no HTML."""
    return markdown_of(read(text), _absolute(site))


@lru_cache(_REMEMBERED)
def to_plain(text: str, *, spoilers: bool = True) -> str:
    return plain_of(read(text), spoilers=spoilers)


def excerpt(text: str, length: int = 200) -> str:
    """The opening words, on one line of at most `length` characters, without any spoiler."""
    words = " ".join(to_plain(text, spoilers=False).split())
    if len(words) <= length:
        return words
    whole_words = words[:length].rpartition(" ")[0] or words[: length - 1]
    return whole_words.rstrip(",;:.") + "…"


def from_bbcode(text: str) -> str:
    """Markdown that looks the same on the site, or `text` itself if Markdown can't say it all."""
    blocks = read(text)
    markdown = markdown_of(blocks, str)
    return markdown if html_of(read(markdown)) == html_of(blocks) else text


def _absolute(site: str | None) -> Resolver:
    @cache
    def home() -> str:
        return League.current().address if site is None else site.rstrip("/")

    return lambda address: home() + address if address.startswith("/") else address
