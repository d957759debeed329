"""How an element's words look, from its tag and its CSS."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import isfinite
from typing import Any
from xml.etree.ElementTree import Element

import tinycss2
from tinycss2.color3 import RGBA, parse_color

from legion.core.refusals import Refusal
from matches.stories.pasting.bounds import TOO_INTRICATE, Budget
from matches.stories.prose.styles import colour_named

Style = dict[str, str]

_LONGEST_RULE = 20_000
_RULE = re.compile(r"([^{}]*+)\{([^{}]*+)\}|[^{}]++")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_LENGTH = re.compile(r"(?<![\w.])(\d{1,4}(?:\.\d+)?|\.\d+)(pt|px|r?em|%)")
_MONOSPACED = re.compile("mono|courier|consol|menlo|monaco")
_FONT_SIZES = {"1": 7.5, "2": 10, "3": 12, "4": 13.5, "5": 18, "6": 24, "7": 36}
_NAMED_SIZES = {"x-small": 7.5, "small": 10, "medium": 12, "large": 13.5, "x-large": 18}
_NAMED_SIZES |= {"xx-small": 7, "xx-large": 24, "xxx-large": 36}
_OF_TAGS = {
    "b strong": {"font-weight": "bold"},
    "i em cite dfn var": {"font-style": "italic"},
    "u ins": {"text-decoration": "underline"},
    "s strike del": {"text-decoration": "line-through"},
    "center": {"text-align": "center"},
    "table": {"text-align": "left"},
    "code kbd samp tt": {"font-family": "monospace"},
    "pre textarea": {"font-family": "monospace", "white-space": "pre"},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    "mark": {"background-color": "yellow"},
    "big": {"font-size": "130%"},
    "small": {"font-size": "80%"},
}
_OF_TAG = {tag: style for tags, style in _OF_TAGS.items() for tag in tags.split()}
_LOSSES = {
    ("text-align", "right|justify"): "right-aligned and justified text",
    ("font-variant", "small-caps"): "small capitals",
    ("font-variant-caps", "small-caps"): "small capitals",
    ("text-transform", "uppercase|capitalize"): "automatic capitals",
    ("text-shadow", r".*\d"): "shadows and glows",
    ("text-indent", r"[0.]*[1-9]"): "indents",
    ("display", "none"): "the hiding of text, which now shows",
}


@dataclass(frozen=True, slots=True)
class Look:
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    height: str = ""
    """Raised or lowered: "sup" or "sub"."""
    colour: str = ""
    link: str = ""
    font: str = ""
    points: float = 12
    is_centred: bool = False
    white_space: str = "normal"
    losses: frozenset[str] = frozenset()
    """What it has that writing here can't."""

    @property
    def is_monospaced(self) -> bool:
        return bool(_MONOSPACED.search(self.font))

    def styled(self, style: Style) -> "Look":
        if not style:
            return self
        font, losses = style.get("font", ""), set(self.losses)
        lines = style.get("text-decoration", "") + style.get("text-decoration-line", "")
        changes: dict[str, Any] = {
            "underline": self.underline or "underline" in lines,
            "strike": self.strike or "line-through" in lines,
            "font": style.get("font-family") or self.font,
            "points": _points(style.get("font-size", font), self.points),
            "white_space": style.get("white-space", self.white_space),
        }
        if weight := _own(style, "font-weight") or ("bold" in font and "bold"):
            changes["bold"] = bool(re.match("bold|[6-9]00", weight))
        if slant := _own(style, "font-style") or ("italic" in font and "italic"):
            changes["italic"] = slant != "normal"
        if alignment := _own(style, "text-align"):
            changes["is_centred"] = "center" in alignment
        if (height := style.get("vertical-align", "")) in ("super", "sub"):
            changes["height"] = height[:3]
        if style.get("white-space-collapse", "").startswith("preserve"):
            changes["white_space"] = "pre-wrap"
        if colour := _own(style, "color"):
            rgba = _rgba(colour)
            changes["colour"] = _colour_name(rgba) if rgba else ""
            if not rgba and colour not in ("windowtext", "auto", "initial", "canvastext"):
                losses.add("some colours")
        behind = _rgba(style.get("background-color") or style.get("background", ""))
        if behind and behind.alpha and min(behind[:3]) < 0.9:
            losses.add("highlighting and backgrounds")
        for (name, values), loss in _LOSSES.items():
            if name in style and re.match(values, style[name]):
                losses.add(loss)
        return replace(self, **changes, losses=frozenset(losses))


class Styles:
    """Word processors' style sheets select only by tag and class, so that is all that is read."""

    def __init__(self, sheets: Iterable[str], budget: Budget) -> None:
        self.budget = budget
        self.read: dict[str, Style] = {}
        self.rules: defaultdict[str, Style] = defaultdict(dict)
        for rule in _RULE.finditer(_COMMENT.sub("", "".join(sheets))):
            for selector in rule[1].split(",") if rule[2] else ():
                budget.check()
                self.rules[selector.strip().lower()] |= self._declared(rule[2])

    def of(self, element: Element) -> Style:
        tag = element.tag
        style = _OF_TAG.get(tag, {}) | _of_attributes(element)
        classes = element.get("class", "")[:1_000].lower().split()
        for selector in (tag, *(f"{lead}.{name}" for lead in ("", tag) for name in classes)):
            self.budget.check()
            style |= self.rules.get(selector, {})
        return style | self._declared(element.get("style", ""))

    def _declared(self, css: str) -> Style:
        if css not in self.read:
            try:
                self.read[css] = {
                    found.lower_name: tinycss2.serialize(found.value).strip().lower()
                    for found in tinycss2.parse_declaration_list(css[:_LONGEST_RULE])
                    if found.type == "declaration"
                }
            except (RecursionError, ValueError):  # brackets or digits by the thousand
                raise Refusal(TOO_INTRICATE) from None
        return self.read[css]


def _of_attributes(element: Element) -> Style:
    style = {}
    if element.tag != "table" and (alignment := element.get("align")):
        style["text-align"] = alignment.lower()
    if element.tag == "font":
        colour = element.get("color", "").lower()[:50]
        style["color"] = f"#{colour}" if re.fullmatch("[0-9a-f]{6}", colour) else colour
        style["font-family"] = element.get("face", "").lower()[:200]
        if points := _FONT_SIZES.get(element.get("size", "")):
            style["font-size"] = f"{points}pt"
    return style


def _own(style: Style, name: str) -> str:
    value = style.get(name, "")
    return "" if value in ("inherit", "unset", "currentcolor") else value


def _points(size: str, inherited: float) -> float:
    if not (length := _LENGTH.search(size)):
        return _NAMED_SIZES.get(size, inherited)
    units = {"pt": 1, "px": 0.75, "rem": 12, "em": inherited, "%": inherited / 100}
    return round(min(float(length[1]) * units[length[2]], 1_000), 1)


def _rgba(css: str) -> RGBA | None:
    colour = parse_color(css) if 0 < len(css) < 100 else None
    return colour if isinstance(colour, RGBA) and all(map(isfinite, colour)) else None


def _colour_name(colour: RGBA) -> str:
    """Blank for the near-blacks and near-whites that pages set their ordinary text in."""
    channels = [min(max(channel, 0), 1) for channel in colour[:3]]
    if max(channels) - min(channels) < 0.16:
        return "silver" if 0.35 < max(channels) < 0.85 else ""
    return colour_named("#" + bytes(round(channel * 255) for channel in channels).hex())
