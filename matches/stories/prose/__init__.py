"""Writing, in Markdown, BBCode or both. It is read once, into blocks, and each format shows those.

`site` is the league's address, for links to its own pages and pictures.
"""

from django.utils.safestring import SafeString

from legion.core.forums import ANY_FORUM, Forum
from matches.stories.prose.addresses import resolver_for
from matches.stories.prose.bbcode import bbcode_of
from matches.stories.prose.counting import words_in
from matches.stories.prose.forms import fitting_of, form_of
from matches.stories.prose.markdown import draft_of, markdown_of

__all__ = [
    "count_words",
    "excerpt",
    "from_bbcode",
    "notes_on",
    "to_bbcode",
    "to_html",
    "to_markdown",
    "to_plain",
]

_MOST_LENGTHENING = 2


def to_html(text: str) -> SafeString:
    return SafeString(form_of(text, "html"))


def notes_on(text: str) -> list[str]:
    """Sentences for the writer, that name each kind of mark which readers won't see."""
    return form_of(text, "notes").splitlines()


def to_bbcode(text: str, site: str = "", forum: Forum = ANY_FORUM) -> str:
    return fitting_of(text).written_by(lambda blocks: bbcode_of(blocks, resolver_for(site), forum))


def to_markdown(text: str, site: str = "") -> str:
    """With no BBCode and no HTML."""
    return fitting_of(text).written_by(lambda blocks: markdown_of(blocks, resolver_for(site)))


def to_plain(text: str, *, spoilers: bool = True) -> str:
    """Spoilers and struck words are each said to be so or, without `spoilers`, left out."""
    return form_of(text, "plain" if spoilers else "unspoilt")


def count_words(text: str) -> int:
    return words_in(fitting_of(text).blocks)


def excerpt(text: str, length: int = 200) -> str:
    """The opening words, on one line of at most `length` characters, with none hidden or struck."""
    return shortened(" ".join(to_plain(text, spoilers=False).split()), length)


def shortened(words: str, length: int) -> str:
    if len(words) <= length:
        return words
    whole_words = words[:length].rpartition(" ")[0] or words[: length - 1]
    return whole_words.rstrip(",;:.") + "…"


def from_bbcode(text: str) -> str:
    """Markdown that looks the same on the site, or `text` itself if Markdown can't say it all."""
    markdown = fitting_of(text).written_by(draft_of)
    if len(markdown) > _MOST_LENGTHENING * len(text) + 1_000:
        return text  # too long to be worth reading back
    return markdown if to_html(markdown) == to_html(text) else text
