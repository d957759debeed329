"""The tags of ProBoards, Jcink, phpBB, XenForo and MyBB, by what they do."""

from matches.stories.prose import notes
from matches.stories.prose.document import BoxKind, Mark

SPELLINGS = {
    "colour": "color",
    "centre": "center",
    "strike": "s",
    "ul": "list",
    "ol": "list",
    "li": "*",
}
"""One may close the other."""

MARKS = {
    **dict.fromkeys(("b", "strong"), Mark("bold")),
    **dict.fromkeys(("i", "em"), Mark("italic")),
    **dict.fromkeys(("u", "ins"), Mark("underline")),
    **dict.fromkeys(("s", "del"), Mark("strike")),
    "sub": Mark("sub"),
    "sup": Mark("sup"),
    "small": Mark("size", "small"),
    "big": Mark("size", "large"),
}
LINKS = ("url", "email", "a")
PLAYERS = ("youtube", "video", "media", "flash", "audio", "iframe", "twitter")
ATTACHMENTS = ("attach", "attachment")
ADDRESSED = ("url", "email", "img", *PLAYERS, *ATTACHMENTS)
"""What stands between the pair is an address, or a file's name."""

CODE_BLOCKS = ("code", "php", "html", "sql")
CODE = (*CODE_BLOCKS, "icode")
LITERAL = ("plain", "noparse", "noubbc", "nobbc", "nocode")
VERBATIM = (*CODE, *LITERAL, "newclass")

BOXES: dict[str, BoxKind] = {
    **dict.fromkeys(("quote", "blockquote"), "quote"),
    **dict.fromkeys(("spoiler", "ispoiler", "hide", "details"), "spoiler"),
    "list": "list",
    "table": "table",
}
TABLE_PARTS: dict[str, BoxKind] = {"tr": "row", "td": "cell", "th": "header"}
HEADINGS = ("heading", "h1", "h2", "h3", "h4", "h5", "h6")
ALIGNMENTS = ("center", "left", "right", "justify")
BLOCKS = frozenset(
    (
        *(*BOXES, *TABLE_PARTS, *HEADINGS, *ALIGNMENTS),
        *("align", "div", "p", "pre", "indent", "float", "dohtml", "summary"),
        *("tbody", "thead", "tfoot", "caption"),
    )
)
HTML_BLOCKS = ("section", "article", "header", "footer", "aside", "figure", "dt", "dd")

SINGLE = ("hr", "br", "*", "attr", "nospaces", "googlefont")
"""They need no partner."""

DROPPED = {
    **dict.fromkeys(("tt", "pre", "googlefont"), notes.FONT),
    **dict.fromkeys(("highlight", "bgcolor", "background", "mark"), notes.BACKGROUND),
    **dict.fromkeys(("glow", "shadow", "move", "marquee", "blur"), notes.EFFECT),
    **dict.fromkeys(("indent", "float"), notes.ALIGNMENT),
    **dict.fromkeys(("abbr", "acronym"), notes.HOVER),
    **dict.fromkeys(("user", "mention"), notes.MENTION),
    **dict.fromkeys(("attr", "newclass", "nospaces"), notes.LAYOUT),
    "ispoiler": notes.INLINE_SPOILER,
    "dohtml": notes.HTML,
}

NAMES = frozenset(
    (
        *(*SPELLINGS, *MARKS, *LINKS, *ADDRESSED, *VERBATIM, *BLOCKS, *SINGLE, *DROPPED),
        *("color", "size", "font", "span"),
    )
)
