"""Arrivals from the rows of a spreadsheet."""

import re
from collections.abc import Iterator

from legion.engine import legality
from legion.engine.moves import ATTRIBUTES, MOVE_LEVELS
from legion.engine.sheets import Remark, move_key, read_sheet, read_strategy
from legion.engine.sheets.escapes import quoted
from legion.engine.sheets.figures import figure_in
from legion.engine.sheets.profile import PROFILE_LABELS
from legion.engine.strategy_json import strategy_to_json
from roster.moving_in.arrival import Arrival
from roster.moving_in.columns import Columns, letter_of
from roster.moving_in.heights import heights_behind
from roster.moving_in.table import Row
from roster.seasons.models import Season
from roster.wrestlers.models import Character

_BLANKS = ("", "-", "–", "—", "n/a", "na", "none", "null", "nan")
_YES, _NO = ("yes", "y", "true", "1", "x", "✓"), ("no", "n", "false", "0", "")
_KINDS = {
    Character.Kind.WRESTLER: ("wrestler", "competitor"),
    Character.Kind.MANAGER: ("manager", "valet"),
    Character.Kind.ANNOUNCER: ("announcer", "ringannouncer", "commentator", "interviewer"),
    Character.Kind.OTHER: ("other", "othercharacter", "referee", "nonwrestler", "npc"),
}
_FURNITURE = re.compile(r"[-:= ]*")
_CAPTION = re.compile(
    r"(?:(?:the|active|inactive|main|men's|women's|singles|tag) )*"
    r"(?:faces|babyfaces|heels|tweeners|wrestlers|managers|announcers|teams|staff|free agents"
    r"|roster|division|champions|alumni|retired|inactive|active|others|name)"
    r"|(?:notes?:|(?:last )?updated\b).*|\W+|[-=*#~]{2}.*|.*:|(?:\S+ ){7}.*",
    re.IGNORECASE | re.DOTALL,
)
_LEVEL_WORD = re.compile(r"^(?:level|lvl|lv|l)\.? ?", re.IGNORECASE)
_EXPONENT = re.compile(r"\d(?:[.,]\d{1,15})?[eE]\+?\d\d?")
_IDLE_DECIMALS = re.compile(r"(?<=\d)[.,](?:00?|0{4,})$")


def is_furniture(row: Row, columns: Columns) -> bool:
    """The headings over again, or a rule drawn under them."""
    headings = [heading for heading in columns.headings if heading]
    return row.filled == headings or all(map(_FURNITURE.fullmatch, row.filled))


def is_caption(row: Row, columns: Columns) -> bool:
    """A heading between the rows, a note below them, or their totals."""
    cells, first = _Cells(row, columns), row.filled[0]
    if len(row.filled) == 1 and (not cells.raw("name") or _CAPTION.fullmatch(first)):
        return True
    totals = move_key(first) in ("total", "totals", "sum", "average", "grandtotal")
    return totals and not cells.text("finisher")


class _Cells:
    """A row's cells by what they are for. Whatever is never taken is left over."""

    def __init__(self, row: Row, columns: Columns) -> None:
        self.columns = columns
        self._cells = dict(enumerate(row.cells))
        self._taken: set[int] = set()

    def raw(self, kind: str) -> str:
        found = (self._cells.get(column, "") for column in self.columns.of.get(kind, ()))
        return "\n\n".join(filter(None, found))

    def text(self, kind: str) -> str:
        return "" if self.raw(kind).lower() in _BLANKS else self.raw(kind)

    def take(self, kind: str) -> str:
        self._taken.update(self.columns.of.get(kind, ()))
        return self.text(kind)

    def left_over(self) -> Iterator[tuple[int, str]]:
        for column, cell in self._cells.items():
            if column not in self._taken and cell.lower() not in _BLANKS:
                yield column, cell


def arrival_from_row(row: Row, columns: Columns, season: Season) -> Arrival:
    arrival, cells = Arrival(row.place, row.line), _Cells(row, columns)
    arrival.take_name(cells.take("name") or cells.raw("name"), "name", "The name")
    if any(row.cells[len(columns.headings) :]):
        arrival.problem(
            "There are more cells than headings. A cell with the separator or a line break in it "
            "needs double quotes round it."
        )
        return arrival
    for column, cell in enumerate(row.cells):
        if cell.startswith('"') and cell.count('"') == 1:
            arrival.warn(f"Column {letter_of(column)} opens a quotation mark, and never closes it.")
    arrival.handler_name = " ".join(cells.take("handler").split())
    _take_profile(arrival, cells)

    # A workbook may have a sheet of managers.
    usual = _kind_named(row.sheet.lower().removesuffix("s")) or Character.Kind.WRESTLER
    kind = _kind_named(cells.text("kind")) if cells.take("kind") else usual
    if kind is None:
        choices = "wrestler, manager, announcer or other"
        arrival.problem(f"The kind is {quoted(cells.text('kind'))}; it must be {choices}.")
    elif kind == Character.Kind.WRESTLER:
        _take_sheet(arrival, cells)
        _take_record(arrival, cells, season)
    else:
        arrival.character.kind = kind
        if any(map(cells.text, (*ATTRIBUTES, "hp", "finisher", "strategy", "move 1"))):
            arrival.warn("Only a wrestler has HP and a sheet, so those were left out.")
    for column, cell in cells.left_over():
        heading = " ".join(columns.headings[column].split()).rstrip(":")
        kept_in = arrival.extras if column in columns.unknown else arrival.unused
        kept_in.append((heading or f"Column {letter_of(column)}", cell))
    return arrival


def _kind_named(text: str) -> Character.Kind | None:
    return next((kind for kind, words in _KINDS.items() if move_key(text) in words), None)


def _take_profile(arrival: Arrival, cells: _Cells) -> None:
    profile = {key: text for key in PROFILE_LABELS if (text := cells.take(key))}
    if side := " ".join(profile.get("alignment", "").split()):
        read = read_sheet(f"Alignment: {side[:200]}").profile.get("alignment")
        if read in Character.Alignment.values:
            profile["alignment"] = read
            if len(side.split()) > 1:
                arrival.unused.append(("Alignment", side))
    if (heights := heights_behind(profile.get("height", ""))) is not None:
        dated = f"The spreadsheet has made a date of the height: {quoted(profile['height'])}."
        if len(heights) == 1:
            arrival.warn(f"{dated} It is taken to be {heights[0]}.")
            profile["height"] = heights[0]
        else:
            arrival.warn(f"{dated} It was left out: type it as {' or '.join(heights) or '6 ft 2'}.")
            arrival.unused.append(("Height", profile.pop("height")))
    arrival.take_profile(profile)


def _take_sheet(arrival: Arrival, cells: _Cells) -> None:
    """Whatever part is left blank is for the handler to finish."""
    attributes = {}
    for name in ATTRIBUTES if any(map(cells.text, ATTRIBUTES)) else ():
        if not cells.text(name):
            arrival.problem(f"{name} is missing. Give all three attributes, or none.")
        elif (value := _number(arrival, cells, name, name)) is not None:
            attributes[name] = value
    for finding in legality.attribute_problems(attributes):
        arrival.problem(finding.message)
    arrival.character.set_attributes(attributes)
    if finisher := cells.take("finisher"):
        arrival.take_name(finisher, "finisher", "The finisher")
    _take_strategy(arrival, cells)


def _take_record(arrival: Arrival, cells: _Cells, season: Season) -> None:
    level = "highest_level" if cells.text("highest_level") else "level"
    stated = {
        "hp": _number(arrival, cells, "hp", "HP"),
        "level": _number(arrival, cells, level, "The level"),
        "points": None if cells.text(level) else _number(arrival, cells, "points", "Points"),
        "cups": _number(arrival, cells, "cups", "Cups"),
    }
    champion = cells.text("champion").lower()
    if champion not in (*_YES, *_NO):
        arrival.warn(f"Champion should be yes or no; {quoted(champion)} was left out.")
    else:
        cells.take("champion")
    arrival.take_record(stated, season, champion=champion in _YES, places={})


def _number(arrival: Arrival, cells: _Cells, kind: str, title: str) -> int | None:
    text = cells.take(kind)
    if not text:
        return None
    if _EXPONENT.fullmatch(text):
        text = f"{float(text.replace(',', '.')):f}"
    number = figure_in(_IDLE_DECIMALS.sub("", _LEVEL_WORD.sub("", text)))
    if number is None:
        arrival.problem(f"{title} is {quoted(text)}; it must be one whole number.")
    elif len(text.split()) > 1 and not _LEVEL_WORD.match(text):
        arrival.unused.append((title, text))
    return number


def _take_strategy(arrival: Arrival, cells: _Cells) -> None:
    numbers = sorted(int(kind[5:]) for kind in cells.columns.of if kind.startswith("move "))
    filled = [f"move {number}" for number in numbers if cells.take(f"move {number}")]
    text = cells.take("strategy")
    if filled and text:
        arrival.problem("There is a strategy list in one cell and in the Move columns. Keep one.")
        return
    if filled:
        entries = (" ".join(cells.text(kind).split()) for kind in filled)
        text = "\n".join(f"{number}. {entry}" for number, entry in enumerate(entries, start=1))
        if filled[-1] != f"move {len(filled)}":
            arrival.warn("There is a gap in the Move columns; the list was closed up.")
    if not (text := text or cells.take("moves")):
        return
    for level in MOVE_LEVELS:
        if listed := cells.take(f"level {level}"):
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
