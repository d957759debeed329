"""The ways in which a line joins a label to its value."""

import re
from dataclasses import dataclass, field

from legion.engine.sheets.escapes import HELD
from legion.engine.sheets.figures import NUMBER_WORDS, figure_in
from legion.engine.sheets.keywords import (
    KEY_WORDS,
    KINDS,
    LISTS,
    NO_FIELD,
    NUMBERS,
    ONE_LINE,
    PROFILE,
    PROSE,
    kind_of,
    label_key,
)
from legion.engine.sheets.lines import Line, span_of


@dataclass(slots=True, eq=False)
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
    usual: bool = True
    """Whether it is a usual label word for word, which outranks one known by its key words."""
    whole: Line = Line(0, "")  # noqa: RUF009
    """The label and its value, as they stand on their line."""
    value_start: int | None = None
    """In the source. None where the value has no stretch of its own, as under a row of labels."""
    keeps_marks: bool = False
    label_line: int = field(init=False)
    """The same as `line`, unless the value stands below the label."""

    def __post_init__(self) -> None:
        self.label_line = self.line


def _pattern(kinds: tuple[str, ...]) -> str:
    names = [name for kind in kinds for name in KEY_WORDS[kind].split(", ")]
    spelt = (re.escape(name) for name in sorted(names, key=len, reverse=True))
    loose = (name.replace(r"s\ name", r"['’]?s\ name").replace("/", " ?/ ?") for name in spelt)
    return "|".join(name.replace(r"\ ", "[-_ ]?") for name in loose)


_ANY, _NUMBER, _ATTRIBUTE = _pattern(tuple(KEY_WORDS)), _pattern(NUMBERS), _pattern(NUMBERS[:5])
_LEVEL_LIST = rf"(?:level|lvl|lv|l)\.?[- ]?(?P<level>\d{{1,3}}|{'|'.join(NUMBER_WORDS[1:6])})"
_LEAD = rf"[^\w{HELD}]{{0,20}}(?:\d{{1,2}}[.)][ \t]?)?"
_USUAL_LABEL = re.compile(
    rf"{_LEAD}(?P<label>{_LEVEL_LIST}(?: moves?)?|{_ANY})(?![^\W\d])(?:\.(?!\.))?"
    rf"(?: ?/ ?(?:{_ANY})\b)?(?: ?[(\[](?P<note>[^()\[\]]{{0,80}})[)\]])?[\]?*]?",
    re.IGNORECASE,
)
_FIRM_SEPARATOR = re.compile(r"[ \t]?(?::-(?= )|::?|=>?)[ \t]?|\t")
_LOOSE_SEPARATOR = re.compile(r" ?(?:->|[→|»]|[–—]|\.{2,40}) ?| (?:--?|~) ?|--? |-(?=\d)")
_ANY_LABEL = re.compile(
    rf"{_LEAD}(?P<label>[^\W\d_](?:[\w'’/&#, ]|[-.](?=\w)|(?<=\b\w)\.|\([^()]{{0,120}}\)){{0,90}}?)"
    rf"[\]?*]?(?:(?P<firm>(?!://|:\d\d\b(?<=\d:\d\d))(?:{_FIRM_SEPARATOR.pattern}))"
    rf"|{_LOOSE_SEPARATOR.pattern}|[^\w{HELD}]{{0,20}}$)"
)
_QUESTION = re.compile(
    rf"{_LEAD}(?P<label>(?:(?:what|where|who) is )?(?:your (?:wrestler|character)"
    r"|(?:wrestler|character)['’]?s)[\w'’ ]{1,40})(?P<firm>\?)(?: |$)",
    re.IGNORECASE,
)
_NEXT_NUMBER = re.compile(rf"(?<![^\W\d])(?:{_NUMBER})(?:[ \t]?[-:=–][ \t]?|[ \t])?\d", re.I)
_NEXT_USUAL = re.compile(
    rf"(?:(?<=[|\t;,/•])|(?<=[|;,/•] ))(?:{_ANY}) ?:|(?<= )(?:{_ATTRIBUTE}) ?: ?\d"
    rf"|(?<=\t)(?:{_ANY})\t",
    re.IGNORECASE,
)
_BEFORE_A_COLON = re.compile(r"(?:(?<![^ \t|;,/•])[^\W\d][\w'’()-]{0,20} ?){1,4}$")
_BOLD_LABEL = re.compile(
    r"(?:\[b\]|<b>|<strong>|\*\*)(?:\[[^\[\]]{1,40}\])?(\w[^:*\[<]{0,40})", re.I
)
_MARKED_AS_A_HEADING = re.compile(
    r"(?:#|(?:\[[^\[\]]{1,40}\]){0,4}(?:\[[bu]\]|<b>|<strong>|\*\*)(?=.{1,80}[\]>*]$))[^.!?]*",
    re.IGNORECASE,
)
_NEXT_LEVEL = re.compile(r"(?<=[ \t|;,])(?:level|lvl) ?\d ?:", re.IGNORECASE)
_NUMBER_FIRST = re.compile(rf"(\d{{1,3}}) ?({_ATTRIBUTE})\b[ \t,;/|]{{0,3}}", re.IGNORECASE)
_CELL_BREAK = re.compile(r" ?[\t|/] ?")
_AND = re.compile(r" ?(?:[&/+,]|\band\b) ?", re.IGNORECASE)
_BETWEEN_VALUES = re.compile(r" ?(?:[&/|;]|,(?!\d\b)|\band\b| [-–—] )(?![^()]{0,40}\)) ?", re.I)
_WEIGHT = re.compile(r"\b\d{2,4}(?:[.,]\d)? ?(?:lb|pound|kg|kilo|st\b|stone)", re.IGNORECASE)
_WORD = re.compile(rf"[^\W_]|[{HELD}]")
# "Face the Music: Reprise" is one name.
_EVERYDAY = ("music", "theme", "song", "style", "from", "gear", "entrance", "finish")
_MOST_ON_A_LINE = 20
_MOST_WORDS = 12


def fields_on(line: Line) -> list[Field]:
    """The labelled values on a line, if it starts with a label."""
    fields: list[Field] = []
    text = line.text
    while text and len(fields) < _MOST_ON_A_LINE and (found := _first_field(text, line)):
        if found.kind in PROSE and not found.value.strip("= "):  # === Bio ===
            found.value = ""
        start, value_start = len(line.text) - len(text), len(line.text) - len(found.value)
        cut = _next_label(found, line) if len(fields) < _MOST_ON_A_LINE - 1 else None
        if cut is not None and not _first_field(found.value[cut:], line):
            cut = None
        text = "" if cut is None else found.value[cut:]
        found.value = found.value[:cut].rstrip(" \t|;,/•-–(") if text else found.value
        if found.kind == "DEF" and line.text[start - 1 : start] == "(":
            found.value = found.value.replace(")", " ", 1).rstrip()
        _place(found, line, start, value_start, is_last=not text)
        fields += _parted(found)
    if fields and fields[-1].kind == "attributes":
        text = fields[-1].value
    return _with_numbers_first(fields, text, line)


def _place(found: Field, line: Line, start: int, value_start: int, *, is_last: bool) -> None:
    end = value_start + len(found.value)
    found.value_start = span_of(line, start, len(line.text[:value_start].rstrip()))[1]
    first, last = span_of(line, start, end)
    if start:
        first = line.start + len(line.typed[: first - line.start].rstrip("*_~"))
    last = line.start + len(line.typed) - len(line.typed[last - line.start :].lstrip("*_~"))
    first, last = first if start else line.start, line.end if is_last else last
    typed = line.typed[first - line.start : last - line.start]
    gap = 0 if start else line.gap
    found.whole = Line(line.number, line.text[start:end], gap, typed, first, last)


def _first_field(text: str, line: Line) -> Field | None:
    usual = _usual_field(text, line.number)
    if usual and usual.kind not in ONE_LINE:
        return usual
    is_heading = bool(_MARKED_AS_A_HEADING.fullmatch(line.typed.strip()))
    other = _keyword_field(text, line.number, is_heading=is_heading)
    if usual and other and len(_kinds_joined(other.label)) > 1:
        return other
    return usual or other


def _usual_field(text: str, number: int) -> Field | None:
    if not (start := _USUAL_LABEL.match(text)):
        return None
    kind, level = _usual_kind(start)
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


def _usual_kind(start: re.Match[str]) -> tuple[str, int | None]:
    if level := (start["level"] or "").casefold():
        words = dict(zip(NUMBER_WORDS, range(10), strict=True))
        return "level_list", int(level) if level.isdecimal() else words.get(level, 0)
    kind, note = KINDS.get(label_key(start["label"]), "other"), start["note"] or ""
    if kind == "finisher" and note.lower() in ("description", "desc"):
        return "finisher_description", None
    is_private = note and kind_of(f"{start['label']} ({note})") == "private"
    return "private" if is_private else kind, None


def _keyword_field(text: str, number: int, *, is_heading: bool) -> Field | None:
    if not (start := _QUESTION.match(text) or _ANY_LABEL.match(text)):
        return None
    label, firm, value = start["label"].strip(), bool(start["firm"]), text[start.end() :]
    words = len(label.partition("(")[0].split())
    if words > (_MOST_WORDS if firm else _MOST_WORDS // 3):
        return None
    kind = kind_of(label, firm=firm)
    if len(_kinds_joined(label)) > 1:
        kind = "fact"
    elif kind in ("fact", "other") and not (firm or value or is_heading):
        return None
    elif kind == "cups" and value.lower().strip(".!") in ("yes", "no"):
        kind = "champion"
    elif kind in NUMBERS and (value or not firm) and figure_in(value) is None:
        kind = "fact"
    elif kind in ("moves", "fouls", "spare", "discards"):
        kind = "strategy" if kind == "moves" else "private"
    return Field(kind, label, number, value, firm, usual=False)


def _next_label(found: Field, line: Line) -> int | None:
    """Where in the value another label starts."""
    value = found.value
    if found.kind == "attributes":
        return 0 if value else None
    if found.kind == "strategy" or not (":" in value or "\t" in value or found.kind in NUMBERS):
        return None
    patterns = [] if found.kind in PROSE else [_NEXT_LEVEL if found.kind in LISTS else _NEXT_USUAL]
    if found.kind in NUMBERS:
        patterns.append(_NEXT_NUMBER)
    starts = [later.start() for pattern in patterns if (later := pattern.search(value, 1))]
    if found.kind not in LISTS and (start := _next_by_key_words(found, line)) is not None:
        starts.append(start)
    if not starts:
        return None
    before, after = value[: min(starts)], value[min(starts) :]
    # "HP: 74 (level 2)" is one value with a note, but "AGY: 3 (DEF: 4)" is two.
    if before.count("(") > before.count(")") and not after.lower().startswith("def"):
        return None
    return min(starts)


def _next_by_key_words(found: Field, line: Line) -> int | None:
    """Any label will do if it is bold or set apart. Otherwise it must be one that is known."""
    value = found.value
    bold = {label.strip() for label in _BOLD_LABEL.findall(line.typed)[: _MOST_ON_A_LINE * 2]}
    colon = -1
    for _ in range(_MOST_ON_A_LINE):
        if (colon := value.find(":", colon + 1)) < 0:
            break
        if not (words := _BEFORE_A_COLON.search(value, max(0, colon - 90), colon)):
            continue
        starts = [words.start() + word.start() for word in re.finditer(r"[^ ]+", words[0])]
        labels = {start: value[start:colon].strip() for start in starts}
        for start, label in labels.items():
            is_apart = label in bold or value[:start].rstrip(" ").endswith(("|", "\t", "•"))
            # A figure in the middle of a story is no part of the sheet.
            is_allowed = found.kind not in PROSE or kind_of(label) in (*PROFILE, *NO_FIELD)
            is_after_a_blank = found.kind in ONE_LINE and kind_of(label) != "fact"
            if is_apart and is_allowed and (start or is_after_a_blank):
                return start
        if found.kind in PROSE and line.text.count(":") < 3:
            break
        for start, label in labels.items():
            if start and _is_plainly_a_label(label, value[colon + 1 : colon + 3], found):
                return start
    return None


def _is_plainly_a_label(label: str, after: str, before: Field) -> bool:
    kind, key = kind_of(label, firm=False), label_key(label)
    if before.kind in PROSE:
        return kind in PROFILE and label[0].isupper() and label.split()[0].lower() != "the"
    if before.kind in ("name", "finisher") and label.lower() in _EVERYDAY:
        return False
    if kind in (*NUMBERS, "champion") and not after.strip()[:1].isdecimal():
        return False
    is_known = key in KINDS or kind in (*PROFILE, "highest_level", "cups") or key == "age"
    is_filler = label.split()[0].lower() in ("the", "a", "an", "of", "in", "for", "or", "1")
    return is_known and not is_filler and kind not in ("attributes", "other", *LISTS)


def _kinds_joined(label: str) -> list[tuple[str, str]]:
    """Height & Weight"""
    parts = _AND.split(label.partition("(")[0].strip())
    kinds = {kind_of(part, firm=False): part for part in parts}
    is_whole = len(kinds) == len(parts) and len(set(kinds) & set(ONE_LINE)) > 1
    return list(kinds.items()) if is_whole and set(kinds) <= {*ONE_LINE, "fact"} else []


def _parted(found: Field) -> list[Field]:
    """A field for each of a label's parts. If the value won't part, it stays one fact."""
    kinds = _kinds_joined(found.label) if found.kind == "fact" else []
    values = _BETWEEN_VALUES.split(found.value, len(kinds)) if kinds else []
    if {kind for kind, _ in kinds} == {"height", "weight"}:
        if (weight := _WEIGHT.search(found.value)) and weight.start():
            values = [found.value[: weight.start()], found.value[weight.start() :]]
            values[0] = re.sub(r"(?i)(?:\band|[-–—&/|;,@])? ?$", "", values[0]).rstrip(" ,")
        if weight:
            kinds.sort(reverse=not weight.start())
    if not kinds or len(values) != len(kinds) or not all(values):
        return [found]
    return [
        Field(kind, label, found.line, value, found.firm, usual=False, whole=found.whole)
        for (kind, label), value in zip(kinds, values, strict=True)
    ]


def _with_numbers_first(fields: list[Field], text: str, line: Line) -> list[Field]:
    """6 STR, 5 SPD, 3 AGY"""
    text = text.lstrip("-*• ")
    if not _NUMBER_FIRST.match(text) or _NUMBER_FIRST.sub("", text):
        return fields
    for found in fields[-1:]:
        found.value = ""
    return fields + [
        Field(KINDS.get(label_key(label), "other"), label, line.number, value, False, whole=line)
        for value, label in _NUMBER_FIRST.findall(text)[:_MOST_ON_A_LINE]
    ]


def fields_across(header: str, values: str, line: Line) -> list[Field]:
    """A row of labels with a row of values: a table, or "STR/SPD/AGY: 6/5/3"."""
    labels = _CELL_BREAK.split(header, _MOST_ON_A_LINE)
    kinds = [KINDS.get(label_key(label), "") for label in labels]
    if len(set(kinds) & set(NUMBERS)) < 2:
        return []
    cells = _CELL_BREAK.split(values, _MOST_ON_A_LINE)
    if len(cells) != len(labels):
        return []
    return [
        Field(kind or kind_of(label), label, line.number, cell, True, usual=bool(kind), whole=line)
        for kind, label, cell in zip(kinds, labels, cells, strict=True)
    ]
