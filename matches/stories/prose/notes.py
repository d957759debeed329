"""What a writer is told about marks that readers won't see."""

from collections.abc import Collection

Notes = dict[str, None]
"""Each sentence once, in the order met."""

ALIGNMENT = "Text can be centred, but indents and other alignment are dropped."
ATTACHMENT = "An attachment stays on its forum, so readers get only its name. Upload it instead."
BACKGROUND = "Highlighting and background colours are dropped."
BLACK_OR_WHITE = "Black or white text takes the page's own colour, to read in light and dark."
COLOUR = "A colour that isn't known is dropped. Give a name, such as red, or a code: #cc0000."
DEPTH = "Quotes, lists and tables that are nested too deep lose their boxes."
EFFECT = "Glows, shadows and moving text are dropped."
FONT = "Font faces are dropped."
HOVER = "Words that show only under the pointer are dropped."
HTML = "HTML keeps its words and simple formatting. Its style sheets and scripts are dropped."
INLINE_SPOILER = "A spoiler inside a line gets a box of its own."
LAYOUT = "Widths, borders, spacing and other styling are dropped."
LETTERS = "A list is numbered from 1, whatever letters or numerals it asked for."
LINK = "A link is dropped, since its address isn't for the web, e-mail or this site."
MEDIA = "A picture or video has no address that can be used. Give one that starts with https://."
MENTION = "A mention of a forum's member keeps the name, and loses its link."
SIZE = "A size that isn't known is dropped."
SWOLLEN = "There is too much formatting for so few words, so it is dropped."
VIDEO = "A video or other player shows as a link."

_MOST_HOSTS_NAMED = 3


def unpaired(tag_name: str) -> str:
    return f"A [{tag_name}] tag has no partner, so it shows as typed."


def elsewhere(hosts: Collection[str]) -> str:
    named = ", ".join(list(hosts)[:_MOST_HOSTS_NAMED])
    more = " and others" if len(hosts) > _MOST_HOSTS_NAMED else ""
    return (
        f"A picture is on another host ({named}{more}), so readers get a link. Upload it instead."
    )
