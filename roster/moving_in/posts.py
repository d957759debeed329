"""Arrivals from sheets, as they stand on a forum."""

from legion.engine import legality
from legion.engine.errors import UnreadableError
from legion.engine.progression import TOP_LEVEL, points_at
from legion.engine.sheets import Remark, Sheet, read_sheet
from legion.engine.sheets.layout import lay_out
from legion.engine.sheets.lines import plain_lines
from legion.engine.sheets.sheet import Remarks
from legion.engine.sheets.values import Values
from legion.engine.strategy_json import strategy_to_json
from roster.moving_in.arrival import Arrival
from roster.seasons.models import Season


def arrival_from_sheet(line: int, text: str, season: Season) -> Arrival:
    arrival = Arrival(f"Line {line}", line)
    try:
        sheet = read_sheet(text, scale=season.scale, first_line=line)
    except UnreadableError as error:
        arrival.problem(str(error))
        return arrival
    judged_here = _about_the_record(sheet)
    for remark in sheet.problems:
        if not remark.message.startswith(judged_here):
            arrival.problem(remark.message, _place(remark))
    for remark in (*sheet.warnings, *sheet.notes):
        if not remark.message.startswith(judged_here):
            arrival.warn(remark.message, _place(remark))
    arrival.unused += [(_place(left), left.message) for left in sheet.unused]
    if not legality.name_problem(sheet.name, ""):
        arrival.take_name(sheet.name, "name", "The name")
    arrival.take_profile(sheet.profile)
    arrival.character.finisher = sheet.finisher
    arrival.character.set_attributes(sheet.attributes)
    arrival.character.strategy = strategy_to_json(sheet.strategy)

    layout = lay_out(plain_lines(text, line))
    places = {found.kind: f"Line {found.line}" for found in reversed(layout.fields)}
    if "highest_level" in places:
        places["level"] = places["highest_level"]
    stated = {"hp": sheet.hp, "level": sheet.level, "points": sheet.points, "cups": sheet.cups}
    champion = Values(layout, Remarks()).yes("champion")
    arrival.take_record(stated, season, champion=champion, places=places)
    return arrival


def _place(remark: Remark) -> str:
    return f"Line {remark.line}" if remark.line else ""


def _about_the_record(sheet: Sheet) -> tuple[str, ...]:
    """How the reader's remarks on HP, level, Cups and points start. Moving in has its own rules."""
    allowances = [sheet.points or 0, *(points_at(level + 1) for level in range(TOP_LEVEL))]
    findings = [f for most in allowances for f in legality.points_problems(sheet.attributes, most)]
    return (
        *(finding.message for finding in findings),
        f"HP is {sheet.hp};",
        f"{sheet.hp} HP is level",
        f"The wrestler's level is {sheet.level};",
        f"Cups is {sheet.cups};",
    )
