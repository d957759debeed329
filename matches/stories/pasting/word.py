"""A .docx as HTML, so that it is read just as a paste is.

python-docx opens the file. Its paragraphs and runs pass over footnotes, text boxes, fields and
tracked changes, so the XML is walked here.
"""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement

from docx.opc.part import Part
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from lxml.etree import XMLSyntaxError
from lxml.etree import _Element as Xml

from legion.core.refusals import Refusal
from matches.stories.pasting.bounds import Budget
from matches.stories.pasting.unpacking import DAMAGED, opened
from matches.stories.pasting.word_styles import WordStyles, css_of, value_of

_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-", "br": "\n", "cr": "\n"}
_TABLES = {"tbl": "table", "tr": "tr", "tc": "td"}
_LOSSES = {
    "sym": "symbols from fonts such as Wingdings",
    "chart": "charts",
    "relIds": "diagrams",
    "wsp": "shapes",
    "OLEObject": "embedded files",
    "altChunk": "embedded files",
    "oMath": "the layout of equations",
    "vMerge": "the merging of rows",
}
_ASIDES = {"header": "a header", "footer": "a footer", "comments": "the comments"}
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"([^"]*)"')


@dataclass
class WordFile:
    page: Element = field(default_factory=lambda: Element("div"))
    losses: set[str] = field(default_factory=set)
    unused: dict[str, list[str]] = field(default_factory=dict)
    """Words that aren't part of the text, by where they were."""


def as_html(content: bytes, budget: Budget) -> WordFile:
    document = opened(content)
    try:
        return _Walker(document.part, budget).whole(document.element)
    except XMLSyntaxError:
        raise Refusal(DAMAGED) from None


class _Walker:
    def __init__(self, part: Part, budget: Budget) -> None:
        self.part, self.budget, self.file = part, budget, WordFile()
        self.related = {
            link.target_part: link.reltype.rpartition("/")[2]
            for link in part.rels.values()
            if not link.is_external
        }
        self.styles = WordStyles(self._parts("styles"), self._parts("numbering"))
        self.inherited: dict[str, Xml] = {}
        self.pictures: dict[Part, str] = {}
        self.cited: dict[tuple[str, str | None], int] = {}
        self.field_code = self.field_link = ""

    def whole(self, document: Xml) -> WordFile:
        self._walk(document, self.file.page, 0)
        notes = {
            (_name(note), note.get(qn("w:id"))): (part, note)
            for part, kind in self.related.items()
            if kind in ("footnotes", "endnotes")
            for note in parse_xml(part.blob)
        }
        if self.cited:
            SubElement(self.file.page, "hr")
        for key in [key for key in self.cited if key in notes]:
            self.part, note = notes[key]
            self._walk(note, place := SubElement(self.file.page, "div"), 0)
            if (first := place.find(".//span")) is not None:
                first.text = f"[{self.cited[key]}] "
        for kind, where in _ASIDES.items():
            for aside in self._parts(kind):
                for paragraph in aside.iter(qn("w:p")):
                    self._set_aside(where, paragraph)
        return self.file

    def _parts(self, wanted: str) -> list[Xml]:
        return [parse_xml(part.blob) for part, kind in self.related.items() if kind == wanted]

    def _set_aside(self, where: str, xml: Xml) -> None:
        self.budget.check()
        words = "".join(text.text or "" for text in xml.iter(qn("w:t"), qn("w:delText"))).strip()
        if words:
            self.file.unused.setdefault(where, []).append(words)

    def _walk(self, xml: Xml, into: Element, depth: int) -> None:
        self.budget.check(depth)
        name, inherited = _name(xml), self.inherited
        if name in ("pPr", "rPr", "Fallback", "moveFrom"):
            return
        if name == "del":
            self._set_aside("tracked deletions", xml)
            return
        if name in _LOSSES:
            self.file.losses.add(_LOSSES[name])
        if name == "p":
            into = self._paragraph(xml, into)
        elif name == "r":
            into = self._run(xml, into)
        elif name in _TABLES:
            into = SubElement(into, _TABLES[name])
        elif name == "hyperlink":
            anchor = f"#{xml.get(qn('w:anchor'))}" if xml.get(qn("w:anchor")) else ""
            into = SubElement(into, "a", href=self._target(xml.get(qn("r:id"))) + anchor)
        elif name == "fldSimple" and (link := _HYPERLINK.match(xml.get(qn("w:instr"), ""))):
            into = SubElement(into, "a", href=link[1])
        elif name == "txbxContent":
            into = SubElement(into, "div")
        else:
            self._leaf(name, xml, into)
        for child in xml.iterchildren("*"):
            self._walk(child, into, depth + 1)
        self.inherited = inherited

    def _paragraph(self, xml: Xml, into: Element) -> Element:
        own = xml.find(qn("w:pPr"))
        layout, self.inherited, heading = self.styles.of_paragraph(own)
        if item := self.styles.next_item(layout):
            level, number, kind = item
            into = SubElement(into, "ul" if kind == "bullet" else "ol", start=str(number))
            style = "list-style-type:lower-alpha" if re.search("Letter|Roman", kind) else ""
            into = SubElement(into, "li", {"aria-level": str(level + 1), "style": style})
        elif "ind" in layout and any(size != "0" for size in layout["ind"].attrib.values()):
            self.file.losses.add("indents")
        if "pBdr" in layout:
            self.file.losses.add("borders")
        alignment = value_of(layout.get("jc"))
        alignment = {"both": "justify", "end": "right"}.get(alignment, alignment or "left")
        return SubElement(into, f"h{heading}" if heading else "p", align=alignment)

    def _run(self, xml: Xml, into: Element) -> Element:
        if self.field_link:
            into = SubElement(into, "a", href=self.field_link)
        properties = self.inherited | self.styles.of_run(xml.find(qn("w:rPr")))
        return SubElement(into, "span", style=css_of(properties))

    def _leaf(self, name: str, xml: Xml, into: Element) -> None:
        if name == "t" or name in _CHARACTERS:
            words = _CHARACTERS.get(name) or (xml.text or "").replace("\n", " ")
            SubElement(into, "span").text = words
        elif name in ("footnoteReference", "endnoteReference"):
            key = name.removesuffix("Reference"), xml.get(qn("w:id"))
            number = self.cited.setdefault(key, len(self.cited) + 1)
            SubElement(into, "span").text = f"[{number}]"
        elif name in ("blip", "imagedata"):
            self._picture(xml, into)
        elif name == "gridSpan":
            into.set("colspan", value_of(xml))
        elif name == "instrText":
            self.field_code = (self.field_code + (xml.text or ""))[:5_000]
        elif name == "fldChar":
            link = _HYPERLINK.match(self.field_code)
            self.field_code, self.field_link = "", link[1] if link else ""

    def _target(self, link_id: str | None) -> str:
        link = self.part.rels.get(link_id or "")
        return link.target_ref if link and link.is_external else ""

    def _picture(self, xml: Xml, into: Element) -> None:
        link_id = xml.get(qn("r:embed")) or xml.get(qn("r:id")) or xml.get(qn("r:link"))
        link, source = self.part.rels.get(link_id or ""), self._target(link_id)
        if link and not link.is_external:
            if (part := link.target_part) not in self.pictures:
                self.pictures[part] = f"data:image/*;base64,{b64encode(part.blob).decode()}"
            source = self.pictures[part]
        frames = xml.iterancestors(qn("wp:inline"), qn("wp:anchor"))
        about = next((frame.find(qn("wp:docPr")) for frame in frames), None)
        alt = "" if about is None else about.get("descr") or about.get("title", "")
        SubElement(into, "img", src=source, alt=alt)


def _name(xml: Xml) -> str:
    return str(xml.tag).rpartition("}")[2]
