"""What a .docx's styles and numbering make of a paragraph or a run."""

import re
from collections.abc import Iterable, Iterator

from docx.oxml.ns import qn
from lxml.etree import _Element as Xml

Properties = dict[str, Xml]

_MOST_ANCESTORS = 20
_MOST_PROPERTIES = 100
_OFF = ("0", "false", "off", "none")
_CSS_OF_FLAGS = {
    "b": "font-weight:bold",
    "i": "font-style:italic",
    "u": "text-decoration:underline",
    "strike": "text-decoration-line:line-through",
    "dstrike": "text-decoration-line:line-through",
    "highlight": "background-color:yellow",
    "caps": "text-transform:uppercase",
    "smallCaps": "font-variant:small-caps",
    "shadow": "text-shadow:1px",
    "glow": "text-shadow:1px",
    "vanish": "display:none",
}
_HEIGHTS = {"superscript": "super", "subscript": "sub"}
_HEADINGS = {"title": 1, "subtitle": 2} | {f"heading {n}": min(n, 6) for n in range(1, 10)}


class WordStyles:
    def __init__(self, styles: list[Xml], numbering: list[Xml]) -> None:
        self.styles = {style.get(qn("w:styleId")): style for style in _all(styles, "w:style")}
        defaults = (style for style in self.styles.values() if style.get(qn("w:default")) == "1")
        usual = (style for style in defaults if style.get(qn("w:type")) == "paragraph")
        self.usual = next((style.get(qn("w:styleId")) for style in usual), "")
        self.defaults = _merged(one.find(qn("w:rPr")) for one in _all(styles, "w:rPrDefault"))
        self.lists = {one.get(qn("w:numId")): one for one in _all(numbering, "w:num")}
        self.designs = {
            one.get(qn("w:abstractNumId")): one for one in _all(numbering, "w:abstractNum")
        }
        self.counts: dict[str, dict[int, int]] = {}

    def of_paragraph(self, own: Xml | None) -> tuple[Properties, Properties, int]:
        """Its layout, what its runs inherit, and its level as a heading."""
        line = self._lineage(value_of(_merged([own]).get("pStyle")) or self.usual)
        names = (value_of(style.find(qn("w:name"))).lower() for style in reversed(line))
        return (
            _merged([*(style.find(qn("w:pPr")) for style in line), own]),
            self.defaults | _merged(style.find(qn("w:rPr")) for style in line),
            next((_HEADINGS[name] for name in names if name in _HEADINGS), 0),
        )

    def of_run(self, own: Xml | None) -> Properties:
        properties = _merged([own])
        line = self._lineage(value_of(properties.get("rStyle")))
        return _merged(style.find(qn("w:rPr")) for style in line) | properties

    def next_item(self, layout: Properties) -> tuple[int, int, str] | None:
        """For a paragraph in a list: its level from 0, its number, and the kind of its marker."""
        place = _merged([layout.get("numPr")])
        list_id, level = value_of(place.get("numId")), _whole(place.get("ilvl"), 0)
        if (found := self.lists.get(list_id)) is None:
            return None
        design = self.designs.get(value_of(found.find(qn("w:abstractNumId"))), found)
        levels = (*design.iterfind(qn("w:lvl")), *found.iterfind(qn("w:lvlOverride")))
        marker = _merged(one for one in levels if one.get(qn("w:ilvl")) == str(level))
        counts = {at: n for at, n in self.counts.get(list_id, {}).items() if at <= level}
        first = _whole(marker.get("startOverride"), _whole(marker.get("start"), 1))
        self.counts[list_id] = counts | {level: counts.get(level, first - 1) + 1}
        kind = value_of(marker.get("numFmt")) or "bullet"
        return None if kind == "none" else (level, self.counts[list_id][level], kind)

    def _lineage(self, style_id: str | None) -> list[Xml]:
        """The style, after those that it is based on."""
        line: list[Xml] = []
        while (style := self.styles.get(style_id)) is not None and len(line) < _MOST_ANCESTORS:
            line.insert(0, style)
            style_id = value_of(style.find(qn("w:basedOn")))
        return line


def css_of(run: Properties) -> str:
    css = ["white-space:pre-wrap"]
    css += (one for name, one in _CSS_OF_FLAGS.items() if name in run and _is_on(run[name]))
    if re.fullmatch("[0-9A-Fa-f]{6}", colour := value_of(run.get("color"))):
        css.append(f"color:#{colour}")
    if height := _HEIGHTS.get(value_of(run.get("vertAlign"))):
        css.append(f"vertical-align:{height}")
    if "shd" in run and re.fullmatch("[0-9A-Fa-f]{6}", fill := run["shd"].get(qn("w:fill"), "")):
        css.append(f"background-color:#{fill}")
    if "rFonts" in run and (font := run["rFonts"].get(qn("w:ascii"))):
        css.append(f"font-family:{re.sub('[^A-Za-z]', '', font[:50])}")
    return ";".join([*css, f"font-size:{_whole(run.get('sz'), 22) / 2}pt"])


def value_of(xml: Xml | None) -> str:
    return "" if xml is None else xml.get(qn("w:val"), "")


def _is_on(xml: Xml) -> bool:
    return value_of(xml) not in _OFF


def _whole(xml: Xml | None, otherwise: int) -> int:
    return int(value_of(xml)) if re.fullmatch("[0-9]{1,5}", value_of(xml)) else otherwise


def _all(parts: list[Xml], name: str) -> Iterator[Xml]:
    return (found for part in parts for found in part.iter(qn(name)))


def _merged(holders: Iterable[Xml | None]) -> Properties:
    """By name, with the later in place of the earlier."""
    return {
        str(one.tag).rpartition("}")[2]: one
        for holder in holders
        if holder is not None
        for one in holder[:_MOST_PROPERTIES]
    }
