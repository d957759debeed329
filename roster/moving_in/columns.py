"""What a spreadsheet's headings mean."""

import re
from dataclasses import dataclass, field
from string import ascii_uppercase

from legion.engine.sheets import keywords, move_key
from legion.engine.sheets.escapes import quoted

_NOT_COLUMNS = ("description", "attributes", *keywords.NO_FIELD)
_HEADINGS = {kind: names for kind, names in keywords.KEY_WORDS.items() if kind not in _NOT_COLUMNS}
_MORE_HEADINGS = {
    "handler": "handler, handler name, handlers name, player, player name, user, user name, "
    "account, owner, writer, played by, handled by",
    "kind": "kind, type, role, character type, character kind",
    "highest_level": "level reached",
    "persona": "description",
    "pronouns": "pronouns, wrestler pronouns, character pronouns",
}
_KINDS = {
    move_key(name): kind
    for headings in (_HEADINGS, _MORE_HEADINGS)
    for kind, names in headings.items()
    for name in names.split(", ")
}
_MOVE = re.compile(r"(?:move|moves|m|strategy|strat|slot|entry)?(?:no)?([0-9]{1,3})")
_LEVEL_LIST = re.compile(r"(?:level|lvl|l)([1-5])(?:moves?)?")
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LONGEST_HEADING = 80


def kind_of(heading: str) -> str | None:
    """A sheet's label, "handler", "kind", "move 12" or "level 3"."""
    if len(heading) > _LONGEST_HEADING:
        return None
    key = move_key(_ASIDE.sub("", heading))
    if move := _MOVE.fullmatch(key):
        return f"move {int(move[1])}"
    if level := _LEVEL_LIST.fullmatch(key):
        return f"level {level[1]}"
    kind = _KINDS.get(move_key(heading)) or _KINDS.get(key)
    known = keywords.kind_of(heading, firm=False)
    if not kind and known in _HEADINGS:
        kind = known
    # Neither "From (real life)" nor "Height & Weight" is for one public field.
    is_both = {"height", "weight"} <= set(keywords.words_of(heading))
    if kind in (*keywords.PROFILE, "pronouns") and (known == "private" or is_both):
        return None
    aside = move_key(" ".join(_ASIDE.findall(heading)))
    if kind == "name" and aside in ("real", "handler", "ooc", "player"):
        return None if aside == "real" else "handler"
    return "highest_level" if kind == "level" and aside in ("highest", "max", "best") else kind


def letter_of(column: int) -> str:
    """As a spreadsheet names it: A, B, ... Z, AA."""
    higher, last = divmod(column, 26)
    return (letter_of(higher - 1) if higher else "") + ascii_uppercase[last]


@dataclass(slots=True)
class Columns:
    headings: list[str]
    of: dict[str, list[int]] = field(default_factory=dict)
    """Only prose may have more than one, such as a gimmick and a biography."""
    unknown: list[int] = field(default_factory=list)
    """Those with a heading, and something under it, that may join the bios."""
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def title(self, column: int) -> str:
        heading = self.headings[column]
        return f"{letter_of(column)} ({quoted(heading)})" if heading else letter_of(column)


def read_headings(headings: list[str], filled: set[int]) -> Columns:
    """`filled` is the columns that have anything in them. The rest aren't worth a word."""
    columns = Columns(headings)
    for column, heading in enumerate(headings):
        if kind := kind_of(heading):
            columns.of.setdefault(kind, []).append(column)
        elif column in filled and not heading:
            columns.warnings.append(f"Column {columns.title(column)} has no heading: left out.")
        elif column in filled:
            columns.unknown.append(column)
            near = keywords.misspelt_label(heading[:_LONGEST_HEADING])
            if near and near[0] in _HEADINGS:
                unknown = f"Column {columns.title(column)} isn't one that Legion knows."
                columns.warnings.append(f"{unknown} Did you mean “{near[1]}”?")
    for kind, found in columns.of.items():
        found[:] = [column for column in found if column in filled] or found[:1]
        specific = [column for column in found if move_key(headings[column]) != "name"]
        if kind == "name" and len(specific) == 1 < len(found):
            columns.warnings.append(f"The names are taken from column {columns.title(*specific)}.")
            columns.unknown += [column for column in found if column not in specific]
            found[:] = specific
        elif kind in keywords.ONE_LINE:
            columns.unknown += found[1:]
            del found[1:]
        elif len(found) > 1 and kind not in keywords.PROSE:
            both = f"{columns.title(found[0])} and {columns.title(found[1])}"
            columns.problems.append(f"Columns {both} are for the same thing. Keep one of them.")
    if "name" not in columns.of:
        columns.problems.append("No column is headed “Name”, and every character needs one.")
    return columns
