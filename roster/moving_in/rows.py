"""Arrivals from the rows of a spreadsheet."""

import re

from legion.engine import legality
from legion.engine.moves import ATTRIBUTES, MOVE_LEVELS
from legion.engine.sheets import Remark, move_key, read_sheet, read_strategy
from legion.engine.sheets.escapes import quoted
from legion.engine.sheets.figures import figure_in
from legion.engine.sheets.profile import PROFILE_LABELS
from legion.engine.strategy_json import strategy_to_json
from roster.moving_in.arrival import Arrival
from roster.moving_in.columns import Columns, letter_of
from roster.moving_in.table import Row
from roster.seasons.models import Season
from roster.wrestlers.models import Character

_BLANKS = ("", "-", "–", "—", "n/a", "na", "none", "null", "nan")
_YES, _NO = ("yes", "y", "true", "1", "x", "✓"), ("no", "n", "false", "0", "")
_KINDS = {
    Character.Kind.WRESTLER: ("", "wrestler", "competitor"),
    Character.Kind.MANAGER: ("manager", "valet"),
    Character.Kind.ANNOUNCER: ("announcer", "ringannouncer", "commentator", "interviewer"),
    Character.Kind.OTHER: ("other", "othercharacter", "referee", "nonwrestler", "npc"),
}
_FURNITURE = re.compile(r"[-:= ]*")
_LEVEL_WORD = re.compile(r"^(?:level|lvl|lv|l)\.? ?", re.IGNORECASE)
_EXPONENT = re.compile(r"\d(?:[.,]\d{1,15})?[eE]\+?\d\d?")
_IDLE_DECIMALS = re.compile(r"(?<=\d)[.,](?:00?|0{4,})$")


def is_furniture(row: Row, columns: Columns) -> bool:
    """The headings over again, or a rule drawn under them."""
    headings = [heading for heading in columns.headings if heading]
    filled = [cell for cell in row.cells if cell]
    return filled == headings or all(map(_FURNITURE.fullmatch, filled))


def is_caption(row: Row, columns: Columns) -> bool:
    """A heading between the rows, a note below them, or their totals."""
    filled = [cell for cell in row.cells if cell]
    totals = move_key(filled[0]) in ("total", "totals", "sum", "average", "grandtotal")
    return len(filled) == 1 or (totals and not _Cells(row, columns).text("finisher"))


class _Cells:
    def __init__(self, row: Row, columns: Columns) -> None:
        self.columns = columns
        self._cells = dict(enumerate(row.cells))

    def raw(self, kind: str) -> str:
        found = (self._cells.get(column, "") for column in self.columns.of.get(kind, ()))
        return "\n\n".join(filter(None, found))

    def text(self, kind: str) -> str:
        return "" if self.raw(kind).lower() in _BLANKS else self.raw(kind)


def arrival_from_row(row: Row, columns: Columns, season: Season) -> Arrival:
    arrival, cells = Arrival(row.place, row.line), _Cells(row, columns)
    arrival.take_name(cells.raw("name"), "name", "The name")
    if any(row.cells[len(columns.headings) :]):
        arrival.problem(
            "There are more cells than headings. A cell with the separator or a line break in it "
            "needs double quotes round it."
        )
        return arrival
    for column, cell in enumerate(row.cells):
        if cell.startswith('"') and cell.count('"') == 1:
            arrival.warn(f"Column {letter_of(column)} opens a quotation mark, and never closes it.")
    arrival.handler_name = " ".join(cells.text("handler").split())
    profile = {key: text for key in PROFILE_LABELS if (text := cells.text(key))}
    if side := " ".join(profile.get("alignment", "")[:200].split()):
        profile["alignment"] = read_sheet(f"Alignment: {side}").profile.get("alignment", side)
    arrival.take_profile(profile)

    word = move_key(cells.text("kind"))
    kind = next((kind for kind, words in _KINDS.items() if word in words), None)
    if kind is None:
        choices = "wrestler, manager, announcer or other"
        arrival.problem(f"The kind is {quoted(cells.text('kind'))}; it must be {choices}.")
    elif kind == Character.Kind.WRESTLER:
        _take_sheet(arrival, cells, season)
    else:
        arrival.character.kind = kind
        if any(map(cells.text, (*ATTRIBUTES, "hp", "finisher", "strategy", "move 1"))):
            arrival.warn("Only a wrestler has HP and a sheet, so those were left out.")
    return arrival


def _take_sheet(arrival: Arrival, cells: _Cells, season: Season) -> None:
    attributes = {}
    for name in ATTRIBUTES:
        if not cells.text(name):
            arrival.problem(f"{name} is missing.")
        elif (value := _number(arrival, cells, name, name)) is not None:
            attributes[name] = value
    for finding in legality.attribute_problems(attributes):
        arrival.problem(finding.message)
    arrival.character.set_attributes(attributes)
    arrival.take_name(cells.text("finisher"), "finisher", "The finisher")
    _take_strategy(arrival, cells)
    level = "highest_level" if cells.text("highest_level") else "level"
    stated = {
        "hp": _number(arrival, cells, "hp", "HP"),
        "level": _number(arrival, cells, level, "The level"),
        "points": _number(arrival, cells, "points", "Points"),
        "cups": _number(arrival, cells, "cups", "Cups"),
    }
    champion = cells.text("champion").lower()
    if champion not in (*_YES, *_NO):
        arrival.warn(f"Champion should be yes or no; {quoted(champion)} was left out.")
    arrival.take_record(stated, season, champion=champion in _YES, places={})


def _number(arrival: Arrival, cells: _Cells, kind: str, title: str) -> int | None:
    text = cells.text(kind)
    if not text:
        return None
    if _EXPONENT.fullmatch(text):
        text = f"{float(text.replace(',', '.')):f}"
    number = figure_in(_IDLE_DECIMALS.sub("", _LEVEL_WORD.sub("", text)))
    if number is None:
        arrival.problem(f"{title} is {quoted(text)}; it must be one whole number.")
    return number


def _take_strategy(arrival: Arrival, cells: _Cells) -> None:
    numbers = sorted(int(kind[5:]) for kind in cells.columns.of if kind.startswith("move "))
    filled = [f"move {number}" for number in numbers if cells.text(f"move {number}")]
    text = cells.text("strategy")
    if filled and text:
        arrival.problem("There is a strategy list in one cell and in the Move columns. Keep one.")
        return
    if filled:
        entries = (" ".join(cells.text(kind).split()) for kind in filled)
        text = "\n".join(f"{number}. {entry}" for number, entry in enumerate(entries, start=1))
        if filled[-1] != f"move {len(filled)}":
            arrival.warn("There is a gap in the Move columns; the list was closed up.")
    if not (text := text or cells.text("moves")):
        arrival.problem("The strategy list is missing.")
        return
    for level in MOVE_LEVELS:
        if listed := cells.text(f"level {level}"):
            text += f"\n\nLEVEL {level}: {listed}"
    moves, problems, warnings = read_strategy(text)
    arrival.character.strategy = strategy_to_json(moves)
    if not moves and all(map(_is_about_the_whole_list, problems)):
        arrival.problem(f"The strategy list is {quoted(text)}, which has no move that is known.")
        return

    def place(remark: Remark) -> str:
        # What is said of the whole list is put on its first line.
        is_entry = remark.line and not _is_about_the_whole_list(remark)
        column = filled[(remark.line or 0) - 1 :][:1] if is_entry else []
        return f"{arrival.place}, {column[0] if column else 'strategy'}"

    for remark in problems:
        arrival.problem(remark.message, place(remark))
    for remark in warnings:
        arrival.warn(remark.message, place(remark))


def _is_about_the_whole_list(remark: Remark) -> bool:
    return remark.message.startswith("The strategy list")
