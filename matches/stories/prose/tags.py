"""Finds the BBCode in a text. A tag without its partner is only text, as it is on a forum."""

import re
from collections import defaultdict
from dataclasses import dataclass

_ALIASES = {
    "colour": "color",
    "centre": "center",
    "strike": "s",
    "ul": "list",
    "ol": "list",
    "li": "*",
}
_VERBATIM = ("code", "img", "youtube")
_LINKS = ("url", "email")
_TAKE_NO_VALUE = ("b", "i", "u", "s", "center", "left", "right", "justify", "hr", "*")
_TAKE_A_VALUE = ("color", "size", "font", "align", "quote", "spoiler", "list", *_VERBATIM, *_LINKS)
_NAMES = "|".join(map(re.escape, (*_TAKE_NO_VALUE, *_TAKE_A_VALUE, *_ALIASES)))

_TAG = re.compile(
    # Markdown's escapes and code come first, since there is no BBCode in them.
    r"\\[\\\[`]|^```[\w+-]*+\n(?s:.*?)(?:^```|\Z)|``[^`\n]++``|`[^`\n]++`"
    rf"|\[(?P<slash>/?)(?P<name>{_NAMES})"
    r'(?P<value>(?: ?=| (?=\w+=))(?:"[^"\n]{0,200}+"|[^\[\]\n])*+)?\]',
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_MARKDOWN_LINK = re.compile(r"\((?:https?:|mailto:|/)")
_NAMED_VALUE = re.compile(r"""\b(?:author|name|title|type|alt)=(.*)""", re.IGNORECASE)
_FIRST_VALUE = re.compile(r""""([^"]*)"|'(.*?)'(?= \w+=|$)|(.*?)(?= \w+=|$)""")


@dataclass(slots=True)
class Tag:
    name: str
    value: str
    start: int
    end: int
    closing: bool = False
    content: str | None = None
    """What stands between a pair whose content isn't formatted. The tag then covers the pair."""
    opener: "Tag | None" = None


def tags_in(text: str) -> list[Tag]:
    """The tags that count, in order."""
    found: list[Tag] = []
    waiting: defaultdict[str, list[Tag]] = defaultdict(list)
    never_closed: set[str] = set()
    position = 0
    while match := _TAG.search(text, position):
        position = match.end()
        if not (tag := _tag(match)):
            continue
        if tag.name in ("hr", "*"):
            found.append(tag)
        elif tag.closing:
            if waiting[tag.name]:
                tag.opener = waiting[tag.name].pop()
                found += (tag.opener, tag)
        elif tag.name not in _VERBATIM and (tag.name not in _LINKS or tag.value):
            waiting[tag.name].append(tag)
        elif tag.name not in never_closed:
            if closer := re.compile(rf"(?i)\[/{tag.name}\]").search(text, position):
                tag.content = text[position : closer.start()]
                position = tag.end = closer.end()
                found.append(tag)
            else:
                never_closed.add(tag.name)
    return sorted(found, key=lambda tag: tag.start)


def _tag(match: re.Match[str]) -> Tag | None:
    if not match["name"]:
        return None
    typed, closing = match["name"].lower(), bool(match["slash"])
    name = _ALIASES.get(typed, typed)
    if match["value"] and (closing or name in _TAKE_NO_VALUE):
        return None
    if not closing and _MARKDOWN_LINK.match(match.string, match.end()):
        return None
    value = "1" if typed == "ol" else _value(match["value"] or "")
    return Tag(name, value, match.start(), match.end(), closing)


def _value(typed: str) -> str:
    """From `=Ann`, `="Ann" post_id=4` or ` author=Ann date=5`."""
    typed = typed.strip()
    if typed.startswith("="):
        typed = typed[1:].strip()
    else:
        typed = named[1] if (named := _NAMED_VALUE.search(typed)) else ""
    first = _FIRST_VALUE.match(typed)
    return "".join(first.groups("")).strip() if first else ""
