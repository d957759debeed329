"""Filling the application in for the handler. Nothing here saves, and all of it can be undone."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count
from random import Random

from legion.core.text import name_key
from legion.engine.errors import RuleError, UnreadableError
from legion.engine.legality import MIN_ATTRIBUTE, MOVES_KNOWN
from legion.engine.moves import Attribute, Move
from legion.engine.progression import STARTING_POINTS
from legion.engine.sheets import read_sheet
from legion.engine.sheets.escapes import quoted
from legion.engine.sheets.unfinished import entries_of_list, entries_of_sheet, format_entries
from legion.engine.surprise import finish_list, surprise
from roster.applications.actions import FIELDS
from roster.applications.models import Application
from roster.seasons.models import Season
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Character, Wrestler

TYPED_FIELDS = tuple(name for name in FIELDS if name != "strategy")
MOST_UNDOS = 10
_NAMES_TRIED = 20

Typed = dict[str, str]


@dataclass(frozen=True)
class Filling:
    message: str
    values: Typed = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def from_post(text: str, season: Season) -> Filling:
    try:
        sheet = read_sheet(text, scale=season.scale)
    except UnreadableError as error:
        return Filling("Nothing was filled in.", problems=[str(error)])
    values = {"name": sheet.name, "finisher": sheet.finisher, **sheet.profile}
    values |= _attributes(sheet.attributes)
    values = {
        name: value if name in Character.PROSE_FIELDS else " ".join(value.split())
        for name, value in values.items()
        if value
    }
    if sheet.strategy or sheet.unresolved:
        values["strategy_text"] = format_entries(entries_of_sheet(text))
    warnings = [str(warning) for warning in sheet.warnings]
    if values.get("alignment") not in (None, *Character.Alignment.values):
        said = quoted(values.pop("alignment"))
        warnings.append(f"The alignment {said} isn't face, heel or tweener. Choose one below.")
    if sheet.hp not in (None, season.starting_hp):
        warnings.append(
            f"The post says {sheet.hp} HP, but a newcomer starts with {season.starting_hp} HP and "
            f"{STARTING_POINTS} points. Staff can bring in a wrestler who has earned more."
        )
    message = "Filled in from your post. Look it over." if values else "Nothing was filled in."
    return Filling(message, values, [str(problem) for problem in sheet.problems], warnings)


def by_surprise(rng: Random, season: Season, kind: str) -> Filling:
    taken = {
        *Wrestler.objects.values_list("name_key", flat=True),
        *Application.objects.filter(state__in=Application.OPEN).values_list("name_key", flat=True),
    }
    try:
        for attempt in count(1):
            made = surprise(rng, season.caps)
            name = made.wrestler.name + (f" {attempt}" if attempt > _NAMES_TRIED else "")
            if name_key(name) not in taken:
                break
    except RuleError as error:
        return Filling("Nothing was filled in.", problems=list(error.problems))
    values = {
        "name": name,
        "finisher": made.wrestler.finisher,
        "strategy_text": format_entries(made.wrestler.strategy),
        **_attributes(made.wrestler.attributes),
        **made.profile,
    }
    if kind not in ("", Character.Kind.WRESTLER):
        values = {name: values[name] for name in ("name", "hometown", "attire", "persona")}
    return Filling(f"Meet {name}, who {made.virtue}, but {made.vice}.", values)


def with_list_finished(
    rng: Random, season: Season, text: str, attributes: Mapping[Attribute, int]
) -> Filling:
    entries = entries_of_list(text)
    begun = [entry for entry in entries if isinstance(entry, Move)]
    if len(begun) < len(entries) or (text and not entries):
        return Filling("Mend the lines of the list that aren't moves first.")
    build = {name: max(value, MIN_ATTRIBUTE) for name, value in attributes.items()}
    try:
        moves = finish_list(rng, begun, build, season.caps)
    except RuleError as error:
        return Filling("No moves were added.", problems=list(error.problems))
    if len(moves) == len(begun):
        return Filling(f"The list already has its {MOVES_KNOWN} moves.")
    return Filling("The rest were picked to suit you.", {"strategy_text": format_entries(moves)})


def _attributes(attributes: Mapping[Attribute, int]) -> Typed:
    return {ATTRIBUTE_FIELDS[name]: str(value) for name, value in attributes.items()}


def earlier_versions(hidden: str) -> list[Typed]:
    """What the form held before each filling, oldest first."""
    try:
        return [
            {name: str(version[name]) for name in TYPED_FIELDS}
            for version in json.loads(hidden)[:MOST_UNDOS]
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        return []


def remembering(earlier: list[Typed], latest: Typed) -> list[Typed]:
    """The oldest is the handler's own work, so it is never the one to be forgotten."""
    return [*earlier[:1], *earlier[1:][2 - MOST_UNDOS :], latest]
