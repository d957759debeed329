"""Finds the BBCode in a text, and the HTML inside `[dohtml]`, and pairs openers with closers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

from matches.stories.prose.dialect import CODE_SPAN
from matches.stories.prose.vocabulary import (
    ADDRESSED,
    ALIGNMENTS,
    ATTACHMENTS,
    HTML_BLOCKS,
    LINKS,
    MARKS,
    NAMES,
    SINGLE,
    SPELLINGS,
    VERBATIM,
)

# phpBB stores each tag with its post's id: [b:1x2y3z4w], [/list:u:1x2y3z4w].
_POST_ID = r"(?::[a-z0-9])?:[a-z0-9]{5,10}"
_BBCODE = (
    # Markdown's escapes and code come first, since there is no BBCode in them.
    rf"\\[\\\[`]|^```[\w+-]*+\n(?s:.*?)(?:^```|\Z)|{CODE_SPAN.pattern}"
    rf"|\[(?P<slash>/?)(?P<name>(?a:[a-z][a-z1-6]{{0,11}}+)|\*)(?P<id>{_POST_ID})?"
    r"(?P<rest>(?: ?=| +(?=[\w-]++ ?=))"
    r'(?>(?:"[^"\n]{0,200}+"|"[^"\[\]]*+"|[^\[\]\n])*))?(?: ?/)?\]'
)
_HTML = (
    r"(?s:<!--.*?(?:-->|\Z)|<(?P<unseen>style|script)\b.*?(?:</(?P=unseen)>|\Z))"
    r"|<(?P<end>/?)(?P<element>[a-z][a-z0-9-]*+)(?P<attributes>[\s/][^<>]*+)?>"
)
_TAG = re.compile(_BBCODE, re.IGNORECASE | re.MULTILINE)
_TAG_OR_HTML = re.compile(f"{_BBCODE}|{_HTML}", re.IGNORECASE | re.MULTILINE)
_AN_ADDRESS = r"(?P<content>\s*+(?>(?:[^\[\n]|\[\d*+\])*)\s*+)"
_MARKDOWN_LINK = re.compile(r"\((?:https?:|mailto:|/)")
_UNQUOTED = r"((?>(?:\S++|\s++(?![\w-]++ ?=))*))"
# A title may have quotation marks inside its own.
_FIRST_VALUE = re.compile(
    rf"""(?s) ?= *(?:(?P<quote>["'])(.*?)(?P=quote)(?=\s*+/?$|\s++[\w-]++ ?=|,"|{_POST_ID}$)"""
    rf"|{_UNQUOTED})"
)
_ATTRIBUTE = re.compile(
    rf"""(?<![\w-])([\w-]++) ?= ?(?:"([^"]*+)"|'(.{{0,300}}?)'(?=\s|/?$)|{_UNQUOTED})"""
)
_REFERENCE = re.compile(r"&#?\w{1,8};")


@dataclass(slots=True, eq=False)
class Tag:
    name: str
    """In angle brackets, for HTML that has no like in BBCode."""
    start: int
    end: int
    closing: bool = False
    value: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    content: str | None = None
    """What stands between a pair whose content isn't formatted. The tag then covers the pair."""
    partner: "Tag | None" = None
    is_html: bool = False

    @property
    def stands_alone(self) -> bool:
        if self.name in SINGLE or self.content is not None:
            return True
        if self.name in ATTACHMENTS:
            return bool(self.value or self.attributes)
        return self.name in ADDRESSED and bool(self.source)

    @property
    def source(self) -> str:
        """The address of a picture or player, where the tag itself gives it."""
        if self.name in LINKS:
            return ""
        if self.name == "twitter":
            return self.attributes.get("id", "")
        return self.attributes.get("src") or (self.value if "://" in self.value else "")


def tags_in(text: str) -> list[Tag]:
    """In order. A closer is the partner of the nearest opener of its name that has none."""
    found: list[Tag] = []
    waiting: defaultdict[str, list[tuple[Tag, str]]] = defaultdict(list)
    for tag, match in _Scanner(text):
        openers = waiting[tag.name]
        if tag.closing and openers:
            opener, rest = openers.pop()
            # A picture that needs no closer has one only if it is the very next tag.
            if opener is found[-1] or not (opener.name in ADDRESSED and opener.stands_alone):
                tag.partner, opener.partner = opener, tag
            if match["id"]:
                _describe(opener, rest.removesuffix(":" + match["id"].rpartition(":")[2]))
        elif not tag.closing and tag.content is None and tag.name not in VERBATIM:
            openers.append((tag, match["rest"] or ""))
        found.append(tag)
    return found


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        self.position = self.html_ends = 0
        # Without that tag, "[break]" is a stage direction.
        self.has_breaks = "[nospaces]" in text

    def __iter__(self) -> Iterator[tuple[Tag, re.Match[str]]]:
        while match := self._next():
            self.position = match.end()
            if tag := _html_tag(match) if match[0][0] == "<" else self._bbcode_tag(match):
                self.position = tag.end
                yield tag, match

    def _next(self) -> re.Match[str] | None:
        if self.position < self.html_ends:
            if match := _TAG_OR_HTML.search(self.text, self.position, self.html_ends):
                return match
            self.position = self.html_ends
        return _TAG.search(self.text, self.position)

    def _bbcode_tag(self, match: re.Match[str]) -> Tag | None:
        typed, rest, closing = (match["name"] or "").lower(), match["rest"], bool(match["slash"])
        if typed == "break" and self.has_breaks:
            typed = "br"
        if typed not in NAMES or (not closing and _MARKDOWN_LINK.match(self.text, match.end())):
            return None
        tag = _tag(typed, match, rest or "", closing=closing)
        if (closing and rest) or (tag.value and tag.name in (*MARKS, *ALIGNMENTS, "*")):
            return None
        if not closing:
            self._look_ahead(tag)
        return tag

    def _look_ahead(self, tag: Tag) -> None:
        closer = rf"\[/{tag.name}(?:{_POST_ID})?\]"
        if tag.name in VERBATIM or tag.name == "dohtml":
            # A closer that comes after another opener is that one's.
            either = re.compile(rf"(?i)({closer})|\[{tag.name}(?:(?: ?/)?\]|:| *+[\w-]*+ ?=)")
            if not ((ahead := either.search(self.text, tag.end)) and ahead[1]):
                return
            if tag.name == "dohtml":
                self.html_ends = ahead.start()
            else:
                tag.content, tag.end = self.text[tag.end : ahead.start()], ahead.end()
        elif tag.name in ADDRESSED:
            has_address = tag.source or (tag.name in LINKS and tag.value)
            rest_of_pair = re.compile(f"(?i){_AN_ADDRESS}{closer}")
            if not has_address and (ahead := rest_of_pair.match(self.text, tag.end)):
                tag.content, tag.end = _plain(ahead["content"]), ahead.end()


def _html_tag(match: re.Match[str]) -> Tag:
    name = (match["element"] or "").lower()
    if name in HTML_BLOCKS:
        name = "div"
    elif name not in NAMES or name in (*VERBATIM, "dohtml"):
        name = f"<{name}>"
    tag = _tag(name, match, match["attributes"] or "", closing=bool(match["end"]))
    tag.is_html = True
    return tag


def _tag(typed: str, match: re.Match[str], rest: str, *, closing: bool) -> Tag:
    tag = Tag(SPELLINGS.get(typed, typed), match.start(), match.end(), closing)
    _describe(tag, rest)
    if typed == "ol":
        tag.attributes.setdefault("type", "1")
    return tag


def _describe(tag: Tag, rest: str) -> None:
    """From `=Ann`, `="Ann" post_id=4` or ` author=Ann date=5`."""
    if not rest:
        return
    if '"' not in rest:
        rest = rest.replace("&quot;", '"')  # as phpBB stores them
    first = _FIRST_VALUE.match(rest)
    tag.value = _plain(first[2] or first[3] or "") if first else ""
    for name, *value in _ATTRIBUTE.findall(rest, first.end() if first else 0):
        tag.attributes[name.lower()] = _plain("".join(value))


def _plain(typed: str) -> str:
    # Only with its semicolon, or "&copy=1" in an address would be one.
    return " ".join(_REFERENCE.sub(lambda match: unescape(match[0]), typed).split())
