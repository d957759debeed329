"""Filling the application in for the handler. Nothing here saves, and all of it can be undone."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import Any, NamedTuple

from django.utils.text import capfirst

from legion.core.refusals import Refusal
from legion.core.text import name_key
from legion.engine.errors import RuleError, UnreadableError
from legion.engine.legality import MIN_ATTRIBUTE, MOVES_KNOWN
from legion.engine.moves import Attribute, Move
from legion.engine.phrases import count_of, series
from legion.engine.progression import STARTING_POINTS
from legion.engine.sheets import MAX_SHEET_BYTES, Sheet, read_sheet
from legion.engine.sheets.unfinished import entries_of_list, entries_of_sheet, format_entries
from legion.engine.surprise import finish_list, surprise
from roster.applications.actions import FIELDS
from roster.applications.models import Application
from roster.applications.questions import answers_in
from roster.seasons.models import Season
from roster.wrestlers.answers import FIELD_PREFIX
from roster.wrestlers.details import checked_details
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Character, Wrestler

TYPED_FIELDS = tuple(name for name in FIELDS if name != "strategy")
MOST_UNDOS = 10
MOST_UNUSED = 30
_BETWEEN_PARTS = dict.fromkeys(Character.PROSE_FIELDS, "\n\n") | {"strategy_text": "\n"}
_NAMES_TRIED = 20

Typed = dict[str, str]


@dataclass(frozen=True)
class Filling:
    message: str
    values: Typed = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """Words of a post that are in no field. They may be private, so only the handler sees them."""
    answers: dict[str, str] = field(default_factory=dict)
    """To the league's own questions, by key."""

    @property
    def in_the_form(self) -> Typed:
        return self.values | {FIELD_PREFIX + key: text for key, text in self.answers.items()}


class Earlier(NamedTuple):
    """The form as it was before a filling."""

    typed: Typed
    unused: list[str]


def from_post(text: str, season: Season, notes_on: Callable[[str], list[str]]) -> Filling:
    """`notes_on` names the marks in some prose that its readers won't see."""
    answers, text = answers_in(text) if len(text) <= MAX_SHEET_BYTES else ({}, text)
    try:
        sheet = read_sheet(text, scale=season.scale)
    except UnreadableError as error:
        return Filling("Nothing was filled in.", problems=[str(error)])
    read: dict[str, object] = {"name": sheet.name, "finisher": sheet.finisher, **sheet.profile}
    read |= {ATTRIBUTE_FIELDS[name]: value for name, value in sheet.attributes.items()}
    if sheet.strategy or sheet.unresolved:
        read["strategy_text"] = format_entries(entries_of_sheet(text))
    values: Typed = {}
    warnings = [str(warning) for warning in (*sheet.warnings, *sheet.notes)]
    unused = [left.message for left in sheet.unused]
    for name, value in read.items():
        try:
            if stored := _as_stored(name, value):
                values[name] = stored
        except Refusal as refusal:
            warnings.append(f"{refusal} What the post gives is left over.")
            is_long = name in _BETWEEN_PARTS
            unused.append(str(value) if is_long else f"{_label(name)}: {value}")
    for name in filter(values.get, Character.PROSE_FIELDS):
        warnings += (f"{_label(name)}: {note}" for note in notes_on(values[name]))
    if earned := _earned(sheet, season):
        unused.append("\n".join(earned))
        warnings.append(
            f"The post says {series(earned)}, but a newcomer starts with {season.starting_hp} HP "
            f"and {STARTING_POINTS} points. Staff can bring in a wrestler who has earned more."
        )
    if not (values or answers):
        message = "Nothing was filled in."
    elif unused:
        message = "Partly filled in: some of your post is left over."
    else:
        message = "Filled in from your post. Look it over."
    problems = [str(problem) for problem in sheet.problems]
    return Filling(message, values, problems, warnings, unused, answers)


def _as_stored(name: str, value: object) -> str:
    return str(checked_details({name: value}, TYPED_FIELDS)[name])


def _label(name: str) -> str:
    column: Any = Wrestler._meta.get_field(name)
    return str(capfirst(column.verbose_name))


def _earned(sheet: Sheet, season: Season) -> list[str]:
    """What the sheet claims that no newcomer has."""
    claims = (
        (f"{sheet.hp} HP", sheet.hp not in (None, season.starting_hp)),
        (f"{sheet.points} points", sheet.points not in (None, STARTING_POINTS)),
        (f"level {sheet.level}", sheet.level not in (None, 1)),
        (count_of(sheet.cups or 0, "Cup"), bool(sheet.cups)),
        ("champion", bool(sheet.wrestler and sheet.wrestler.champion and not sheet.cups)),
    )
    return [claim for claim, is_made in claims if is_made]


def with_unused_put(text: str, name: str, label: str, typed: Typed) -> Filling:
    """`text` goes after whatever the field already holds."""
    joined = _BETWEEN_PARTS.get(name, ", ").join(filter(None, (typed[name].strip(), text)))
    try:
        return Filling(f"Put in {label}.", {name: _as_stored(name, joined)})
    except Refusal as refusal:
        return Filling(f"That doesn't fit in {label}.", problems=[str(refusal)])


def gathered(unused: Iterable[str]) -> list[str]:
    """Each once. Past the most that a page shows apart, they share the last place."""
    parts = list(dict.fromkeys(filter(None, (t.replace("\r\n", "\n").strip() for t in unused))))
    if len(parts) > MOST_UNUSED:
        parts[MOST_UNUSED - 1 :] = ["\n\n".join(parts[MOST_UNUSED - 1 :])]
    return parts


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


def earlier_versions(hidden: str) -> list[Earlier]:
    """Oldest first."""
    try:
        return [
            Earlier(_restored(typed), gathered(map(str, unused)))
            for typed, unused in json.loads(hidden)[:MOST_UNDOS]
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        return []


def _restored(typed: dict[str, object]) -> Typed:
    answers = [name for name in typed if str(name).startswith(FIELD_PREFIX)]
    return {name: str(typed[name]) for name in (*TYPED_FIELDS, *answers)}


def remembering(earlier: list[Earlier], latest: Earlier) -> list[Earlier]:
    """The oldest is the handler's own work, so it is never the one to be forgotten."""
    return [*earlier[:1], *earlier[1:][2 - MOST_UNDOS :], latest]
