"""The labels of a sheet, and the ways in which a line joins one to its value."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from legion.engine.sheets.escapes import HELD
from legion.engine.sheets.lines import Line

SYNONYMS = {
    "name": "name, ring name, in ring name, wrestler, wrestler name, wrestlers name, character, "
    "character name, characters name, wrestling name, stage name, name of wrestler",
    "STR": "strength, str, power",
    "SPD": "speed, spd",
    "AGY": "agility, agy, agi, agl",
    "DEF": "defence, defense, def",
    "hp": "hp, hit points, health, health points, max hp, starting hp, current hp, total hp",
    "points": "points, attribute points, total points, stat points, pts",
    "level": "level, lvl, overall level, current level, wrestler level",
    "highest_level": "highest level, highest level reached, top level",
    "cups": "cups, cups won, dunn cups, dunn cups won, dunn cup wins",
    "champion": "champion, champ, dunn cup champion, dunn cup winner",
    "finisher": "finisher, finishers, finishing move, finishing moves, finisher name, finish, "
    "finishing move name, finishing maneuver, finishing manoeuvre, finishing hold, finisher move",
    "strategy": "strategy, strategy list, strat, strat list, move order, move strategy, "
    "match strategy, strategy order",
    "moves": "moves, move set, move list, moves list, list of moves",
    "height": "height, ht, billed height",
    "weight": "weight, wt, billed weight",
    "hometown": "hometown, home town, billed from, hailing from, hails from, from",
    "alignment": "alignment, face/heel, heel/face, face or heel, face/heel/tweener, disposition",
    "style": "style, wrestling style, fighting style, ring style, in ring style",
    "entrance_music": "entrance music, entrance theme, entrance song, theme, theme music, "
    "theme song, music",
    "attire": "attire, ring attire, ring gear, gear, wrestling attire, appearance",
    "persona": "persona, gimmick, bio, biography, background, backstory, personality, "
    "character description",
    "manager": "manager, valet, manager/valet, managed by",
    "promo": "promo, sample promo, promo sample, sample roleplay, sample rp, rp sample, roleplay",
    "finisher_description": "finisher description, finishing move description, finisher desc, "
    "description of finisher, finisher details",
    "description": "description, desc",
    "fouls": "fouls",
    "spare": "spare cards, spare card",
    "discards": "discards",
    # A heading that the attributes may follow on the same line.
    "attributes": "attributes, stats, statistics",
    # These say nothing that a wrestler needs, but they end whatever came before.
    "other": "handler, handler name, handlers name, real name, your name, player, player name, "
    "user name, nickname, nicknames, email, e mail, discord, contact, age, pic base, "
    "signature move, signature moves, entrance, entrance description, profile, edit, ps, p.s.",
}
NUMBERS = ("STR", "SPD", "AGY", "DEF", "hp", "points", "level", "highest_level", "cups")
PROSE = ("attire", "persona", "promo", "finisher_description", "description")
LISTS = ("strategy", "moves", "level_list", "other_list")
NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(slots=True)
class Field:
    """A label, with its value and the lines that belong to it."""

    kind: str
    label: str
    line: int
    value: str
    firm: bool
    """Whether a colon, an equals sign or a table says that this is a label."""
    level: int | None = None
    """The n of a LEVEL n list."""
    body: list[Line] = field(default_factory=list)
    afterthought: bool = False
    """Whether it stands below a finished sheet and a dividing line, as a signature does."""
    label_line: int = field(init=False)
    """The same as `line`, unless the value stands below the label."""

    def __post_init__(self) -> None:
        self.label_line = self.line


def label_key(label: str) -> str:
    return re.sub(r"[-\s_'’.]", "", label.casefold())


def _pattern(kinds: tuple[str, ...]) -> str:
    names = [name for kind in kinds for name in SYNONYMS[kind].split(", ")]
    spelt = (re.escape(name) for name in sorted(names, key=len, reverse=True))
    loose = (name.replace(r"s\ name", r"['’]?s\ name").replace("/", " ?/ ?") for name in spelt)
    return "|".join(name.replace(r"\ ", "[-_ ]?") for name in loose)


_KINDS = {label_key(name): kind for kind, names in SYNONYMS.items() for name in names.split(", ")}
_ANY, _NUMBER = _pattern(tuple(SYNONYMS)), _pattern(NUMBERS)
_ATTRIBUTE = _pattern(NUMBERS[:5])
_LEVEL_LIST = rf"(?:level|lvl|lv|l)\.?[- ]?(?P<level>\d{{1,3}}|{'|'.join(NUMBER_WORDS[1:6])})"
_LEAD = rf"[^\w{HELD}]{{0,20}}(?:\d{{1,2}}[.)][ \t]?)?"
_LABEL = re.compile(
    rf"{_LEAD}(?P<label>{_LEVEL_LIST}(?: moves?)?|{_ANY})(?![^\W\d])(?:\.(?!\.))?"
    rf"(?: ?/ ?(?:{_ANY})\b)?(?: ?[(\[](?P<note>[^()\[\]]{{0,80}})[)\]])?[\]?*]?",
    re.IGNORECASE,
)
_FIRM_SEPARATOR = re.compile(r"[ \t]?(?::-(?= )|::?|=>?)[ \t]?|\t")
_LOOSE_SEPARATOR = re.compile(r" ?(?:->|[→|»]|[–—]|\.{2,40}) ?| (?:--?|~) ?|--? |-(?=\d)")
_NEXT_NUMBER = re.compile(rf"(?<![^\W\d])(?:{_NUMBER})(?:[ \t]?[-:=–][ \t]?|[ \t])?\d", re.I)
_NEXT_LABEL = re.compile(
    rf"(?:(?<=[|\t;,/•])|(?<=[|;,/•] ))(?:{_ANY}) ?:|(?<= )(?:(?:{_ATTRIBUTE}) ?: ?\d|weight:)",
    re.IGNORECASE,
)
_NEXT_LEVEL = re.compile(r"(?<=[ \t|;,])(?:level|lvl) ?\d ?:", re.IGNORECASE)
_NUMBER_FIRST = re.compile(rf"(\d{{1,3}}) ?({_ATTRIBUTE})\b[ \t,;/|]{{0,3}}", re.IGNORECASE)
_CELL_BREAK = re.compile(r" ?[\t|/] ?")
_WORD = re.compile(rf"[^\W_]|[{HELD}]")
_NOT_THE_WRESTLER = re.compile(r"\b(?:real|handler|ooc|yours?|player)\b(?! wrestler)", re.I)
_MOST_ON_A_LINE = 20


def fields_on(line: Line) -> list[Field]:
    """The labelled values on a line, if it starts with a label."""
    fields: list[Field] = []
    text = line.text
    while text and len(fields) < _MOST_ON_A_LINE and (found := _first_field(text, line.number)):
        fields.append(found)
        found.value, text = _up_to_next_label(found)
    if text and fields and fields[-1].kind != "attributes":
        fields[-1].value += f" {text}"
    return fields + _numbers_first(text, line.number)


def _first_field(text: str, number: int) -> Field | None:
    if not (start := _LABEL.match(text)):
        return None
    kind, level = _kind_of(start)
    rest = text[start.end() :]
    label = start["label"]
    if separator := _FIRM_SEPARATOR.match(rest):
        return Field(kind, label, number, rest[separator.end() :], True, level)
    if not _WORD.search(rest):
        return Field(kind, label, number, "", False, level)
    if separator := _LOOSE_SEPARATOR.match(rest):
        return Field(kind, label, number, rest[separator.end() :], False, level)
    if kind in NUMBERS and rest.lstrip()[:1].isdecimal():
        return Field(kind, label, number, rest.lstrip(), False)
    return None


def _kind_of(start: re.Match[str]) -> tuple[str, int | None]:
    if level := (start["level"] or "").casefold():
        words = dict(zip(NUMBER_WORDS, range(10), strict=True))
        return "level_list", int(level) if level.isdecimal() else words.get(level, 0)
    kind, note = _KINDS.get(label_key(start["label"]), "other"), start["note"] or ""
    if kind == "name" and _NOT_THE_WRESTLER.search(note):
        return "other", None
    if kind == "finisher" and note.lower() in ("description", "desc"):
        return "finisher_description", None
    return kind, None


def _up_to_next_label(found: Field) -> tuple[str, str]:
    value = found.value
    if found.kind == "attributes":
        return "", value
    if found.kind in (*PROSE, "strategy"):
        return value, ""
    patterns = [_NEXT_LEVEL] if found.kind in LISTS else [_NEXT_LABEL]
    if found.kind in NUMBERS:
        patterns.append(_NEXT_NUMBER)
    starts = [later.start() for pattern in patterns if (later := pattern.search(value, 1))]
    if not starts:
        return value, ""
    before, after = value[: min(starts)], value[min(starts) :]
    # "HP: 74 (level 2)" is one value with a note, but "AGY: 3 (DEF: 4)" is two.
    if before.count("(") > before.count(")"):
        if not after.lower().startswith("def"):
            return value, ""
        before, after = before[: before.rindex("(")], after.replace(")", "", 1)
    return before.rstrip(" \t|;,/•-–"), after


def _numbers_first(text: str, number: int) -> list[Field]:
    """6 STR, 5 SPD, 3 AGY"""
    text = text.lstrip("-*• ")
    if not _NUMBER_FIRST.match(text) or _NUMBER_FIRST.sub("", text):
        return []
    return [
        Field(_KINDS.get(label_key(label), "other"), label, number, value, False)
        for value, label in _NUMBER_FIRST.findall(text)[:_MOST_ON_A_LINE]
    ]


def fields_across(header: str, values: str, number: int) -> list[Field]:
    """A row of labels with a row of values: a table, or "STR/SPD/AGY: 6/5/3"."""
    labels = _CELL_BREAK.split(header, _MOST_ON_A_LINE)
    kinds = [_KINDS.get(label_key(label), "other") for label in labels]
    if len(set(kinds) & set(NUMBERS)) < 2:
        return []
    cells = _CELL_BREAK.split(values, _MOST_ON_A_LINE)
    if len(cells) != len(labels):
        return []
    return [
        Field(kind, label, number, cell, True)
        for kind, label, cell in zip(kinds, labels, cells, strict=True)
    ]


def misspelt_label(label: str) -> tuple[str, str] | None:
    """The kind and the usual spelling of the label that this one nearly is."""
    key = label_key(label)
    close = get_close_matches(key, _KINDS, 1, 0.8 if len(key) > 3 else 0.65)
    if not close or key in _KINDS:
        return None
    kind = _KINDS[close[0]]
    return kind, next(name for name in SYNONYMS[kind].split(", ") if label_key(name) == close[0])
