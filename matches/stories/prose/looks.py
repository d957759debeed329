"""What a tag asks for, by its name, its value, its attributes or its style."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from matches.stories.prose import notes
from matches.stories.prose.addresses import checked_address
from matches.stories.prose.document import MarkKind
from matches.stories.prose.styles import colour_named, rgb_of, size_named
from matches.stories.prose.tags import Tag
from matches.stories.prose.vocabulary import ALIGNMENTS, BLOCKS, BOXES, DROPPED, LINKS, MARKS

_PROPERTY_OF = {"size": "font-size", "face": "font", "align": "text-align"}
# Read elsewhere, or only of use to the forum that wrote them.
_NOT_LOOKS = re.compile(
    "href|src|alt|author|name|type|colspan|rowspan|target|rel|unfurl|source|link|url|thumbnail"
    "|date|dateline|time|timestamp|id|pid|post|post_id|user_id|msg_id"
)
_NOTE_FOR = (
    (re.compile("font(-family)?"), notes.FONT),
    (re.compile("background.*|bgcolor"), notes.BACKGROUND),
    (re.compile("text-shadow|animation.*"), notes.EFFECT),
    (re.compile("text-indent|float"), notes.ALIGNMENT),
    (re.compile("title"), notes.HOVER),
)


@dataclass(slots=True)
class Look:
    marks: dict[MarkKind, str | None] = field(default_factory=dict)
    """None turns off the same kind of mark from further out."""
    alignment: str = ""
    dropped: list[str] = field(default_factory=list)


def look_of(tag: Tag) -> Look:
    look = Look()
    if mark := MARKS.get(tag.name):
        look.marks[mark.kind] = mark.value
    elif tag.name in DROPPED:
        look.dropped.append(DROPPED[tag.name])
    elif tag.name in LINKS and (typed := tag.attributes.get("href", tag.value)):
        look.marks["link"] = link_address(tag.name, typed) or None
        if not look.marks["link"]:
            look.dropped.append(notes.LINK)
    for name, value in _properties(tag):
        _apply(look, name, value.lower().removesuffix("!important").strip())
    if look.alignment and (tag.name not in BLOCKS or tag.name == "table"):
        # That places the thing itself, and not the lines in it.
        look.alignment = ""
        look.dropped.append(notes.LAYOUT)
    return look


def link_address(tag_name: str, typed: str) -> str:
    is_bare_email = tag_name == "email" and not typed.lower().startswith("mailto:")
    return checked_address(f"mailto:{typed}" if is_bare_email else typed)


def _properties(tag: Tag) -> Iterator[tuple[str, str]]:
    """As a style sheet would name them."""
    given = dict(tag.attributes)
    if tag.name in ALIGNMENTS:
        given["align"] = tag.name
    elif tag.value and tag.name in ("color", "size", "font", "align"):
        given[tag.name] = tag.value
    elif tag.value and tag.name in ("div", "span", "p", "table", "tr", "td", "th"):
        given["style" if ":" in tag.value else "class"] = tag.value
    elif tag.name == "img" and tag.value and not tag.source:
        given["width"] = tag.value
    if tag.name in BOXES:
        given.pop("title", None)
    style = given.pop("style", "")
    for name, value in given.items():
        if not _NOT_LOOKS.fullmatch(name):
            yield _PROPERTY_OF.get(name, name), value
    for declaration in style.split(";"):
        name, _, value = declaration.partition(":")
        if value:
            yield name.strip().lower(), value


def _apply(look: Look, name: str, value: str) -> None:
    match name:
        case "color":
            look.marks["colour"] = colour_named(value) or None
            if not look.marks["colour"]:
                look.dropped.append(notes.BLACK_OR_WHITE if rgb_of(value) else notes.COLOUR)
        case "font-size":
            look.marks["size"] = (size := size_named(value)) or None
            if size is None:
                look.dropped.append(notes.SIZE)
        case "font-weight":
            look.marks["bold"] = "" if re.fullmatch("bold(er)?|[6-9]00", value) else None
        case "font-style":
            look.marks["italic"] = "" if value in ("italic", "oblique") else None
        case "text-decoration" | "text-decoration-line" if re.search("underline|through", value):
            if "underline" in value:
                look.marks["underline"] = ""
            if "line-through" in value:
                look.marks["strike"] = ""
        case "vertical-align" if value in ("sub", "super"):
            look.marks["sub" if value == "sub" else "sup"] = ""
        case "text-align":
            look.alignment = "center" if value in ("centre", "middle") else value
        case _:
            named = (note for pattern, note in _NOTE_FOR if pattern.fullmatch(name))
            look.dropped.append(next(named, notes.LAYOUT))
