"""Reading a whole batch of arrivals, and putting all of them on the roster or none."""

import hashlib
import json
from collections.abc import Collection, Sized
from dataclasses import dataclass, field

from django.forms.models import model_to_dict

from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import name_key
from legion.engine import legality
from legion.engine.decoding import decode, normalise_line_ends
from legion.engine.errors import UnreadableError
from legion.engine.phrases import count_of
from legion.engine.sheets import split_sheets
from legion.engine.sheets.escapes import quoted
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.moving_in.arrival import Arrival
from roster.moving_in.columns import Columns, read_headings
from roster.moving_in.posts import arrival_from_sheet
from roster.moving_in.rows import arrival_from_row, is_caption, is_furniture
from roster.moving_in.table import Row, Table, find_tables
from roster.moving_in.workbook import text_of_workbook
from roster.permissions import has_interest, require_staff
from roster.seasons.models import Season
from roster.wrestlers.characters import add_to_roster
from roster.wrestlers.models import Wrestler

MAX_BYTES = 2 * 1024 * 1024
MAX_ARRIVALS = 300
MAX_LINES = 30_000
_TOO_LARGE = f"This is over {MAX_BYTES // 1024**2} MB, which is the limit. Move in part at a time."
_TOO_MANY = f"There are more than {MAX_ARRIVALS} here, which is the limit. Move in part at a time."
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class AlreadyMovedIn(Refusal):
    """The same batch has been confirmed a second time."""


@dataclass(slots=True)
class Batch:
    """`problems`, `warnings` and `unused` are those that belong to no one arrival."""

    arrivals: list[Arrival] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unused: list[tuple[str, str]] = field(default_factory=list)
    """The place and text of each title, caption and total."""
    sheets: list[str] = field(default_factory=list)
    """Those of a workbook that could be read, whether or not they were."""
    fingerprint: str = ""
    """Of everything that moving in would store, whichever columns are ticked."""

    @property
    def faulty(self) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if arrival.problems]

    @property
    def is_ready(self) -> bool:
        return not (self.problems or self.faulty)

    @property
    def extras(self) -> dict[str, str]:
        """Each unknown column's heading, with the first thing under it."""
        found: dict[str, str] = {}
        for arrival in self.arrivals:
            for heading, text in arrival.extras:
                found.setdefault(heading, text)
        return found


def text_of_file(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Refusal(_TOO_LARGE, field="file")
    if data.startswith(_ZIP):
        return text_of_workbook(data, most_characters=MAX_BYTES)
    if data.startswith(_OLD_OFFICE):
        raise Refusal(
            "This is an old Excel or Word file (.xls or .doc), or one with a password. Save it as "
            ".xlsx with no password, or copy the cells and paste them here.",
            field="file",
        )
    try:
        return decode(data)
    except UnreadableError as error:
        raise Refusal(str(error), field="file") from None


def read_batch(text: str, *, ticked: Collection[str] = (), skipped: Collection[str] = ()) -> Batch:
    """Sheets or a spreadsheet, whichever the text is. Changes nothing.

    `ticked` are the headings of unknown columns that join the bios, and `skipped` are the sheets
    of a workbook to leave out.
    """
    text = normalise_line_ends(text).removeprefix("\ufeff")
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise Refusal(_TOO_LARGE, field="text")
    # Some spreadsheets save thousands of empty rows below the last.
    if text.rstrip("\n\t,; ").count("\n") >= MAX_LINES:
        message = f"This is over {MAX_LINES:,} lines, which is the limit. Move in part at a time."
        raise Refusal(message, field="text")
    if not text.strip():
        raise Refusal("Paste some sheets or cells, or choose a file.", field="text")
    season = Season.current()
    tables = find_tables(text)
    batch = _from_tables(tables, season, skipped) if tables else _from_sheets(text, season)
    for arrival in batch.arrivals:
        for finding in legality.cap_problems(arrival.character.strategy_list, season.caps):
            arrival.problem(finding.message)
    _check_names(batch.arrivals)
    _find_handlers(batch.arrivals)
    batch.fingerprint = _fingerprint(batch.arrivals)
    for arrival in batch.arrivals:
        arrival.take_extras(ticked)
    return batch


def _fingerprint(arrivals: list[Arrival]) -> str:
    stored = [
        (
            model_to_dict(a.character, exclude=["debut_at"]),
            a.hp,
            a.level,
            a.cups,
            a.handler,
            a.extras,
        )
        for a in arrivals
    ]
    return hashlib.sha256(json.dumps(stored, default=str).encode()).hexdigest()


@action
def move_in(
    *,
    actor: Handler,
    text: str,
    ticked: Collection[str] = (),
    skipped: Collection[str] = (),
    previewed: str | None = None,
) -> list[Wrestler]:
    """`previewed` is the fingerprint of the batch that the actor was shown."""
    require_staff(actor)
    batch = read_batch(text, ticked=ticked, skipped=skipped)
    if previewed is not None and previewed != batch.fingerprint:
        raise Refusal("This has changed since the preview, so nobody was added. Check it again.")
    if not batch.problems and _all_on_the_roster(batch.arrivals):
        raise AlreadyMovedIn("These are on the roster already, so nobody was added again.")
    if not batch.is_ready:
        first = [*batch.problems, *(arrival.problems[0] for arrival in batch.faulty)][0]
        raise Refusal(f"Nobody was added. {first}")
    return [_admit(actor, arrival) for arrival in batch.arrivals]


def _admit(actor: Handler, arrival: Arrival) -> Wrestler:
    wrestler = add_to_roster(
        arrival.character, arrival.handler, hp=arrival.hp, level=arrival.level, cups=arrival.cups
    )
    summary, link = f"moved in {wrestler.name}", wrestler.get_absolute_url()
    if wrestler.wrestles:
        cups = count_of(arrival.cups, "Cup")
        summary += f" with {arrival.hp} HP, highest level {arrival.level} and {cups}"
    record(actor, summary, link=link, own_interest=has_interest(actor, [wrestler]))
    if arrival.handler != actor:
        notify([arrival.handler], f"{wrestler.name} has moved in, and is yours", link=link)
    return wrestler


def _check_count(found: Sized) -> None:
    if len(found) > MAX_ARRIVALS:
        raise Refusal(_TOO_MANY, field="text")


def _from_sheets(text: str, season: Season) -> Batch:
    sheets = split_sheets(text)
    _check_count(sheets)
    arrivals = [arrival_from_sheet(line, sheet, season) for line, sheet in sheets]
    only = arrivals[0].character
    if len(arrivals) == 1 and not (only.name or only.strategy or any(only.attributes.values())):
        advice = "A spreadsheet needs a row of headings, such as Name, HP, STR, SPD and AGY."
        return Batch(problems=[*arrivals[0].problems[:1], advice])
    return Batch(arrivals)


def _from_tables(tables: list[Table], season: Season, skipped: Collection[str]) -> Batch:
    batch, people = Batch(), []
    for table in tables:
        if table.headings is None:
            why = "it is hidden, or has no row of headings with Name in it"
            batch.warnings.append(f"The sheet {quoted(table.sheet)} was left out: {why}.")
            continue
        batch.sheets.append(table.sheet)
        if table.sheet not in skipped:
            people += _people_in(table, table.headings, batch)
    if len(batch.sheets) < 2:
        _check_count(people)
    if len(people) > MAX_ARRIVALS:
        batch.problems.append(_TOO_MANY)  # The preview offers to leave sheets out.
    elif not (people or batch.problems):
        batch.problems.append("Headings such as Name were looked for, but nobody is below any.")
    if not batch.problems:
        batch.arrivals = [arrival_from_row(row, columns, season) for row, columns in people]
    return batch


def _people_in(table: Table, headings: Row, batch: Batch) -> list[tuple[Row, Columns]]:
    """What there is to say of the table, and of its other rows, goes in `batch`."""
    filled = {column for row in table.rows for column, cell in enumerate(row.cells) if cell}
    columns = read_headings(headings.cells, filled)
    batch.problems += [f"{headings.place}: {problem}" for problem in columns.problems]
    batch.warnings += [f"{headings.place}: {warning}" for warning in columns.warnings]
    people, others = [], list(table.titles)
    for row in table.rows:
        if is_furniture(row, columns):
            continue
        if is_caption(row, columns):
            others.append(row)
        else:
            people.append((row, columns))
    batch.unused += [(row.place, " · ".join(row.filled)) for row in others]
    return people


def _check_names(arrivals: list[Arrival]) -> None:
    named = [(name_key(a.character.name), a) for a in arrivals if a.character.name]
    keys = [key for key, _ in named]
    waiting = Application.objects.filter(state=Application.State.SUBMITTED, name_key__in=keys)
    applying = dict(waiting.values_list("name_key", "name"))
    on_roster = dict(Wrestler.objects.filter(name_key__in=keys).values_list("name_key", "name"))
    first: dict[str, Arrival] = {}
    for key, arrival in named:
        if key in on_roster:
            arrival.problem(f"{on_roster[key]} is on the roster already.")
        elif key in applying:
            arrival.problem(f"An application for {applying[key]} is waiting for review.")
        if (earlier := first.setdefault(key, arrival)) is not arrival:
            place = earlier.place[0].lower() + earlier.place[1:]
            arrival.problem(f"The same name is on {place}. Keep one of them.")


def _find_handlers(arrivals: list[Arrival]) -> None:
    wanted = [(name_key(a.handler_name), a) for a in arrivals if a.handler_name]
    keys = {spelling for key, _ in wanted for spelling in (key, key.removeprefix("@"))}
    accounts = Handler.objects.filter(is_active=True).in_bulk(keys, field_name="username_key")
    for key, arrival in wanted:
        arrival.handler = accounts.get(key) or accounts.get(key.removeprefix("@"))
        if arrival.handler is None:
            arrival.take_name(arrival.handler_name, "awaited_handler", "The handler's name")


def _all_on_the_roster(arrivals: list[Arrival]) -> bool:
    wanted = {(a.character.name, a.character.kind, a.character.finisher) for a in arrivals}
    namesakes = Wrestler.objects.filter(name__in=[name for name, _, _ in wanted])
    return wanted <= set(namesakes.values_list("name", "kind", "finisher"))
