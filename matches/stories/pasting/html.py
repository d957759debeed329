"""From the HTML of a paste to blocks, and the names of what they couldn't keep."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from xml.etree.ElementTree import Element

from matches.stories.pasting import bounds
from matches.stories.pasting.bounds import Budget
from matches.stories.pasting.looks import Look, Style, Styles
from matches.stories.prose.addresses import checked_address
from matches.stories.prose.document import (
    MARK_KINDS,
    Block,
    Box,
    BoxKind,
    Code,
    Mark,
    Paragraph,
    Rule,
    Run,
)

MOST_BOXES = 8
"""One inside another. A list's item counts as two."""

_UNSEEN = re.compile("title|style|script|template|noscript|xml|svg|select")
_BLOCK = re.compile(
    "p|div|h[1-6]|[ou]l|li|d[ltd]|blockquote|pre|center|table|t[rdh]|caption|details|summary|hr"
    "|section|article|aside|header|footer|main|nav|figure|figcaption|address|fieldset|form|textarea"
)
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\x7f\xad\u200b\ufdd0\ufeff]")
_MARKER = re.compile(r"\(?(?:(\d{1,6})[.)]?|[\d.]+|[a-z]{1,5}[.)])", re.IGNORECASE)
_PLAYERS = ("iframe", "video", "audio", "embed", "source")
_MARKED_UP = re.compile(r"\[/\w+\]|\*\S.{0,200}\*|^#|\]\(")
_LETTERS = "the letters of lists, which are now numbers"
_OF_LINKS = ("blue", "purple", "indigo", "teal")
_WORD_HEADINGS = {"MsoTitle": 1, "MsoSubtitle": 2}


@dataclass
class Reading:
    blocks: list[Block] = field(default_factory=list)
    losses: set[str] = field(default_factory=set)
    pictures: dict[str, str] = field(default_factory=dict)
    """The description of each, by its source."""
    is_plain: bool = True
    """With no formatting of its own, so that any marks in its words were meant as marks."""


def read(page: Element, budget: Budget) -> Reading:
    reader = _Reader(page, budget)
    reader.walk(page, Look(), _Place(reader.reading.blocks), 0)
    return reader.finished()


@dataclass(frozen=True, slots=True)
class _Place:
    blocks: list[Block]
    boxes: int = 0
    heading: int = 0
    level: int = 0
    """Lists that have opened since the last item did."""
    items: int = 0
    numbers: Iterator[int] | None = None
    table: Box | None = None


class _Reader:
    def __init__(self, page: Element, budget: Budget) -> None:
        self.budget = budget
        self.styles = Styles((sheet.text or "" for sheet in page.iter("style")), budget)
        self.reading = Reading()
        self.line: list[tuple[Run, Look]] = []
        self.paragraphs: list[tuple[Paragraph, list[tuple[Run, Look]]]] = []
        self.length = 0
        self.has_layout = False

    def walk(self, element: Element, look: Look, place: _Place, depth: int) -> None:
        self.budget.check(depth)
        tag, style = element.tag, self.styles.of(element)
        if _UNSEEN.fullmatch(tag) or style.get("mso-list") == "ignore":
            return
        look = look.styled(style)
        if tag == "a" and (address := element.get("href")):
            look = replace(look, link=self._address(address))
        if is_block := _BLOCK.fullmatch(tag) or style.get("display") in ("block", "list-item"):
            self._end_paragraph(place)
            place = self._opened(element, style, place)
        if tag == "pre" and (code := _code_in(element)):
            self._count(code)
            place.blocks.append(Code(code))
            return
        self._leaf(element, look, place)
        self._words(element.text, look, place)
        for child in element:
            self.walk(child, look, place, depth + 1)
            self._words(child.tail, look, place)
        if is_block:
            self._end_paragraph(place)

    def finished(self) -> Reading:
        """Only now is it known which font, size and colour are merely those of the page."""
        reading = self.reading
        words = [pair for _, line in self.paragraphs for pair in line if pair[0].text.strip()]
        words = [(run, look) for run, look in words if run.kind == "text"]
        sizes, colours = Counter[float](), Counter[str]()
        for paragraph, line in self.paragraphs:
            for run, look in () if paragraph.heading else line:
                sizes[look.points] += len(run.text.strip())
                colours[look.colour] += len(run.text.strip())
        usual = max(sizes, key=sizes.__getitem__, default=12)
        is_grey = colours["silver"] * 2 > colours.total()
        for paragraph, line in self.paragraphs:
            for run, look in line:
                if is_grey and look.colour == "silver":
                    look = replace(look, colour="", losses=look.losses | {"the grey of the text"})
                marks = _marks(run, look, usual, paragraph.heading)
                paragraph.runs.append(run._replace(marks=marks))
                reading.losses |= look.losses
                if marks or paragraph.heading or look.is_centred:
                    reading.is_plain = False
        if len({look.font for _, look in words}) > 1:
            reading.losses.add("fonts")
        if any(abs(size - usual) > 1 for size in +sizes):
            reading.losses.add("exact sizes")
        if self.has_layout or reading.pictures:
            reading.is_plain = False
        if not (reading.pictures or self.has_layout) and _is_source(words):
            reading.is_plain, reading.losses = True, set()
        return reading

    def _opened(self, element: Element, style: Style, place: _Place) -> _Place:
        tag = element.tag
        heading = int(tag[1]) if re.fullmatch("h[1-6]", tag) else 0
        if element.get("role") == "heading":
            heading = min(_number(element.get("aria-level"), 1), 6)
        if heading := heading or _WORD_HEADINGS.get(element.get("class", ""), 0):
            place = replace(place, heading=heading)
        if tag == "li":
            return self._item_of_list(element, style, place)
        if level := re.search(r"level(\d)", style.get("mso-list", "")):
            return self._item(place, int(level[1]), self._word_label(element))
        if tag in ("ul", "ol"):
            if element.get("type", "").lower() in ("a", "i"):
                self.reading.losses.add(_LETTERS)
            numbers = count(_number(element.get("start"), 1)) if tag == "ol" else None
            return replace(place, level=place.level + 1, numbers=numbers)
        if tag in ("blockquote", "details"):
            return self._box(place, "quote" if tag == "blockquote" else "spoiler")
        if tag == "table":
            return self._table(element, place)
        if tag == "tr" and place.table:
            place.table.blocks.append(Box("row"))
        elif tag in ("td", "th") and place.table:
            return self._cell(element, place.table, place)
        return place

    def _has_room(self, place: _Place, boxes: int) -> bool:
        if not (has_room := place.boxes + boxes <= MOST_BOXES):
            self.reading.losses.add("the deepest nesting")
        return has_room

    def _box(self, place: _Place, kind: BoxKind) -> _Place:
        if not self._has_room(place, 1):
            return place
        self.has_layout = True
        place.blocks.append(box := Box(kind))
        return _Place(box.blocks, place.boxes + 1, place.heading, items=place.items)

    def _table(self, element: Element, place: _Place) -> _Place:
        """A forum lays its pages out in tables, which have one cell or hold other tables."""
        tags = Counter(inner.tag for inner in element.iter())
        if tags["table"] > 1:
            self.reading.losses.add("tables that hold other tables")
        if tags["table"] > 1 or tags["td"] + tags["th"] < 2 or not self._has_room(place, 3):
            return replace(place, table=None)
        self.has_layout = True
        place.blocks.append(table := Box("table"))
        return replace(place, table=table)

    def _cell(self, element: Element, table: Box, place: _Place) -> _Place:
        if not table.blocks:
            table.blocks.append(Box("row"))
        row = table.blocks[-1]
        assert isinstance(row, Box)
        span = _number(element.get("colspan"), 1), _number(element.get("rowspan"), 1)
        row.blocks.append(cell := Box("header" if element.tag == "th" else "cell", span=span))
        return _Place(cell.blocks, place.boxes + 3, place.heading)

    def _item_of_list(self, element: Element, style: Style, place: _Place) -> _Place:
        stated = element.get("aria-level") or element.get("data-aria-level")
        level = _number(stated, place.items + place.level) - place.items
        if re.search("alpha|roman|latin", style.get("list-style-type", "")):
            self.reading.losses.add(_LETTERS)
        label = _number(element.get("value"), next(place.numbers)) if place.numbers else ""
        return self._item(place, level, str(label))

    def _word_label(self, paragraph: Element) -> str | None:
        """Word's lists are paragraphs, each of which spells out its own bullet or number."""
        spans = (span for span in paragraph.iter("span") if "style" in span.attrib)
        ignored = (span for span in spans if self.styles.of(span).get("mso-list") == "ignore")
        typed = "".join(next(ignored, Element("span")).itertext()).strip()
        if not (marker := _MARKER.fullmatch(typed)):
            if len(typed) > 2:  # such as "Round 1:"
                self._words(f"{typed} ", Look(), _Place([]))
            return ""
        if not marker[1]:
            self.reading.losses.add(_LETTERS)
        return marker[1]

    def _item(self, place: _Place, level: int, label: str | None) -> _Place:
        """It carries on whichever list came just before it. None stands for the next number."""
        blocks, boxes = place.blocks, place.boxes
        if not self._has_room(place, 2):
            return place
        while (last := _list_ending(blocks)) and level > 1:
            if not self._has_room(replace(place, boxes=boxes), 4):
                break
            item = last.blocks[-1]
            assert isinstance(item, Box)
            blocks, boxes, level = item.blocks, boxes + 2, level - 1
        if not last or bool(last.label) != (label != ""):
            blocks.append(last := Box("list", "1" if label is None else label))
        last.blocks.append(item := Box("item", label or ""))
        if label is None:
            item.label = str(len(last.blocks))
        self.has_layout = True
        return _Place(item.blocks, boxes + 2, place.heading, items=place.items + 1)

    def _leaf(self, element: Element, look: Look, place: _Place) -> None:
        source = element.get("src", "").strip()
        if element.tag == "br":
            self._break(look, place)
        elif element.tag == "hr":
            self.has_layout = True
            place.blocks.append(Rule())
        elif element.tag == "img":
            alt = " ".join(_NOT_TEXT.sub("", element.get("alt", "")).split())
            if alt and re.search("emoji|smil", element.get("class", ""), re.IGNORECASE):
                self._words(alt, look, place)
            else:
                self.reading.pictures.setdefault(source, alt)
                self._add(Run("picture", alt, source=source), look)
        elif element.tag in _PLAYERS and source and (address := self._address(source)):
            self.has_layout = True
            self._words(f" {address} ", look, place)

    def _address(self, typed: str) -> str:
        """A path would lead to this site, and not to the one that it was copied from."""
        typed = re.sub("^//", "https://", typed.strip()).replace(" ", "%20")
        is_whole = re.match("https?:|mailto:", typed, re.IGNORECASE)
        if not (address := checked_address(typed) if is_whole else ""):
            self.reading.losses.add("links that don't lead to the web")
        return address

    def _words(self, text: str | None, look: Look, place: _Place) -> None:
        text = _NOT_TEXT.sub("", text or "")
        for number, line in enumerate(text.split("\n") if "pre" in look.white_space else [text]):
            if number:
                self.budget.check()
                self._break(look, place)
            words = re.sub(r"\s+", " ", line)
            last = self.line[-1][0] if self.line else Run("break")
            if last.kind == "break" or (last.kind == "text" and last.text.endswith(" ")):
                words = words.lstrip()
            if words:
                self._add(Run("text", words), look)

    def _add(self, run: Run, look: Look) -> None:
        """A link's address is written again on each line, so it is counted each time."""
        last, looked = self.line[-1] if self.line else (Run("break"), look)
        address = look.link if last.kind == "break" or looked.link != look.link else ""
        self._count(run.text + address + ("![]()" if run.source[:5] == "data:" else run.source))
        self.line.append((run, look))

    def _count(self, words: str) -> None:
        self.length += len(words)
        bounds.check_length(self.length)

    def _break(self, look: Look, place: _Place) -> None:
        if self.line and self.line[-1][0].kind != "break" and not place.heading:
            self.line.append((Run("break"), look))
        else:
            self._end_paragraph(place)

    def _end_paragraph(self, place: _Place) -> None:
        line, self.line = self.line, []
        while line and line[-1][0].kind != "picture" and not line[-1][0].text.strip():
            line.pop()
        if not line:
            return
        paragraph, blocks = Paragraph([], place.heading), place.blocks
        self.paragraphs.append((paragraph, line))
        if line[0][1].is_centred and place.items:
            self.reading.losses.add("the centring of lists")
        elif line[0][1].is_centred:
            if not (blocks and isinstance(last := blocks[-1], Box) and last.kind == "centre"):
                blocks.append(last := Box("centre"))
            blocks = last.blocks
        blocks.append(paragraph)


def _marks(run: Run, look: Look, usual_points: float, heading: int) -> tuple[Mark, ...]:
    """Less what a link or a heading looks like anyway."""
    # An address that is spelt out becomes a link by itself.
    is_spelt_out = run.kind == "text" and checked_address(run.text) == look.link
    link = "" if is_spelt_out and run.text.startswith("http") else look.link
    if run.kind == "picture":
        return (Mark("link", link),) if link else ()
    scale = 1 if heading or look.height or not usual_points else look.points / usual_points
    values = {
        "link": link,
        "colour": "" if look.link and look.colour in _OF_LINKS else look.colour,
        "size": "large" if scale >= 1.25 else "small" if scale <= 0.8 else "",
    }
    flags = {
        "bold": look.bold and not heading,
        "italic": look.italic,
        "underline": look.underline and not look.link,
        "strike": look.strike,
        look.height: True,
    }
    kinds = (kind for kind in MARK_KINDS if values.get(kind) or flags.get(kind))
    return tuple(Mark(kind, values.get(kind, "")) for kind in kinds)


def _is_source(words: list[tuple[Run, Look]]) -> bool:
    """Whether it is all from a code box, or from an editor whose colours only show the syntax."""
    looks = {look for _, look in words}
    if not all(look.is_monospaced for look in looks):
        return False
    if all(look.white_space == "pre" for look in looks):
        return True
    return len(looks) == 1 and any(_MARKED_UP.search(run.text) for run, _ in words)


def _code_in(element: Element) -> str:
    for line_break in element.iter("br"):
        line_break.text = "\n"
    code = _NOT_TEXT.sub("", "".join(element.itertext())).strip("\n").rstrip()
    return code if element.find(".//img") is None else ""


def _list_ending(blocks: list[Block]) -> Box | None:
    last = blocks[-1] if blocks else None
    return last if isinstance(last, Box) and last.kind == "list" else None


def _number(typed: str | None, otherwise: int) -> int:
    return int(typed) if typed and re.fullmatch("[0-9]{1,6}", typed) else otherwise
