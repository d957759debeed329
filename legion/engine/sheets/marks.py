"""Cutting part of a post out with its marks, and naming the marks that can't come with it."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from legion.engine.sheets.escapes import as_prose
from legion.engine.sheets.lines import EMPHASIS, LINK, PICTURE, TAG

_NAMES = {
    "bold": "b strong ** __ ***",
    "italics": "i em * _",
    "underlining": "u ins",
    "strike-through": "s strike del ~~",
    "colour": "color colour highlight glow shadow bgcolor background mark span",
    "fonts and sizes": "font size big small sub sup",
    "headings": "h1 h2 h3 h4 h5 h6 heading",
    "links": "url email a user mention",
    "pictures": "img",
    "videos": "youtube video media",
    "centring and indents": "center centre left right justify align indent div",
    "quotations": "quote blockquote",
    "spoilers": "spoiler hide box details ||",
    "code": "code icode pre tt noparse plain ` ``",
}
_NAME_OF = {mark: name for name, marks in _NAMES.items() for mark in marks.split()}
# These frame a whole post. Round each of its fields, they would hide it or spoil its marks.
_FRAMES = ("quotations", "spoilers", "code", "headings", None)
_INSIDE = {"item": ("list", "ul", "ol", "olist", "ulist"), "cell": ("table",)}
_PARTS = {"*": "item", "li": "item", "td": "cell", "th": "cell", "tr": "cell"}
_HTML = {"strong": "b", "em": "i", "del": "s", "ins": "u", "blockquote": "quote"}
_BREAKS = {"br": "\n", "p": "\n\n"}
_ADDRESS = re.compile(r"://|@|www\.")
_MOST_AROUND = 8
_LONGEST_REPEATED = 100


@dataclass(slots=True, eq=False)
class _Tag:
    name: str
    typed: str
    start: int
    end: int
    closing: bool
    partner: "_Tag | None" = None
    open_after: tuple["_Tag", ...] = ()

    @property
    def bbcode(self) -> str:
        """Prose is Markdown and BBCode, and would show HTML as it was typed."""
        if self.name in _BREAKS:
            return _BREAKS[self.name]
        if self.typed.startswith("["):
            return self.typed
        rest = self.typed[1 + self.closing + len(self.name) : -1].rstrip(" /")
        return f"[{'/' * self.closing}{_HTML.get(self.name, self.name)}{rest}]"


class Marks:
    """`dropped` gathers the names of the marks that were lost from whatever was cut out."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.dropped: set[str] = set()
        self._tags = _paired(source)
        self._starts = [tag.start for tag in self._tags]
        self._is_cut_out = bytearray(len(source))

    def prose(self, start: int, end: int, *, label_start: int | None = None) -> str:
        """Every mark that is open at either end is closed, so that the text stands alone."""
        self._is_cut_out[start:end] = b"\1" * (end - start)
        first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
        text, around = self._balanced(start, end, self._tags[first:last], self._open_at(first))
        if label_start is not None:
            text = _without_labels_markdown(self.source[label_start:start], text)
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, text.split("\n")))).strip()
        if text.count("```") % 2:
            text = text.removesuffix("```").rstrip() if text.endswith("```") else f"{text}\n```"
        for tag in reversed(around) if text else ():
            if _NAME_OF.get(tag.name) in _FRAMES or len(tag.typed) > _LONGEST_REPEATED:
                self._drop(tag.name)
            elif tag.partner:
                text = text if tag.partner.end <= end else text + tag.partner.bbcode
                text = tag.bbcode + text
        return as_prose(text.replace("\xa0", " "))

    def plain(self, label_start: int, start: int, end: int, kept: str) -> None:
        """Notes the marks of a value that is kept without them. Those of its label don't matter."""
        first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
        tags = self._tags[first:last]
        typed, around = self._balanced(start, end, tags, self._open_at(first))
        for tag in (*around, *(tag for tag in tags if not tag.closing and tag.name != "*")):
            self._drop(tag.name)
        for name, pattern in (("url", LINK), ("img", PICTURE)):
            if pattern.search(typed):
                self._drop(name)
        typed = TAG.sub("", LINK.sub(r"\1", PICTURE.sub("", typed)))
        typed = _without_labels_markdown(self.source[label_start:start], typed)
        for run in Counter(EMPHASIS.findall(typed)) - Counter(EMPHASIS.findall(kept)):
            self._drop(run)

    def addresses_left(self) -> Iterator[tuple[int, str]]:
        """The pictures and links that are in nothing that was cut out, each with its place."""
        spans = [found.span() for one in (PICTURE, LINK) for found in one.finditer(self.source)]
        for tag in self._tags:
            if _ADDRESS.search(tag.typed):
                is_near = tag.partner and 0 < tag.partner.start - tag.end < _LONGEST_REPEATED
                spans.append((tag.start, tag.partner.end if tag.partner and is_near else tag.end))
        reached = 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= reached and not self._is_cut_out[start]:
                reached = end
                yield start, as_prose(self.source[start:end])

    def _drop(self, mark: str) -> None:
        if mark in _NAME_OF:
            self.dropped.add(_NAME_OF[mark])

    def _open_at(self, index: int) -> tuple[_Tag, ...]:
        return self._tags[index - 1].open_after if index else ()

    def _balanced(
        self, start: int, end: int, tags: list[_Tag], around: tuple[_Tag, ...]
    ) -> tuple[str, list[_Tag]]:
        """The text, and those of the tags round its start that reach any of it."""
        parts: list[str] = []
        unclosed: list[str] = []
        reaching, seen = list(around), set()
        has_words = False
        for tag in tags:
            parts.append(self.source[start : tag.start])
            has_words = has_words or bool(parts[-1].strip(" \t\n*_"))
            start, partner = tag.end, tag.partner
            seen.add(tag.name)
            if partner and partner.start < tags[0].start:
                if partner in reaching and not has_words:
                    reaching.remove(partner)
                is_kept = _NAME_OF.get(tag.name) not in _FRAMES and partner in reaching
                if not is_kept or len(partner.typed) > _LONGEST_REPEATED:
                    continue
            elif tag.name in _PARTS and seen.isdisjoint(_INSIDE[_PARTS[tag.name]]):
                is_item = _PARTS[tag.name] == "item" and not tag.closing
                parts.append("\n- " if is_item else " ")
                continue
            elif partner and partner.start >= end:
                unclosed.append(partner.bbcode)
            parts.append(tag.bbcode)
        parts.append(self.source[start:end].rstrip())
        return "".join([*parts, *reversed(unclosed)]), reaching


def _paired(source: str) -> list[_Tag]:
    tags: list[_Tag] = []
    waiting: defaultdict[str, list[_Tag]] = defaultdict(list)
    for found in TAG.finditer(source):
        name, closing = (found[2] or found[5]).lower(), bool(found[1] or found[4])
        tag = _Tag(name, found[0], *found.span(), closing)
        if not closing:
            waiting[name].append(tag)
        elif waiting[name]:
            tag.partner = waiting[name].pop()
            tag.partner.partner = tag
        tags.append(tag)
    still_open: tuple[_Tag, ...] = ()
    for tag in tags:
        if tag.partner and tag.closing:
            still_open = tuple(one for one in still_open if one is not tag.partner)
        elif tag.partner:
            still_open = (*still_open, tag)[-_MOST_AROUND:]
        tag.open_after = still_open
    return tags


def _without_labels_markdown(label: str, text: str) -> str:
    """Mends what cutting the label off leaves behind: `**Bio:** text`, or `**Bio: text**`."""
    opened: list[str] = []
    for run in EMPHASIS.finditer(label):
        before, after = label[run.start() - 1 : run.start()], label[run.end() : run.end() + 1]
        if opened and opened[-1] == run[0]:
            opened.pop()
        elif not before.isalnum() and after.strip():
            opened.append(run[0])
    for mark in reversed(opened[:_MOST_AROUND]):
        if text.lstrip().startswith(mark):
            text = text.lstrip().removeprefix(mark)
        elif mark in text:
            text = mark + text.lstrip()
    if label.lstrip().startswith(">"):
        text = re.sub(r"(?m)(?<=\n)> ?", "", text)
    return text.strip(" |") if label.lstrip().startswith("|") else text
