"""A character's details on their way in: whatever can be stored, legal or not."""

import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from django.utils.text import capfirst

from legion.core.refusals import Refusal
from legion.core.text import checked_text
from legion.engine.legality import MAX_NAME_LENGTH
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Character, Wrestler

MAX_DRAFT_ATTRIBUTE = 99
MAX_DRAFT_ENTRIES = 200
MAX_LIST_TEXT = 20_000


def checked_details(fields: Mapping[str, object], allowed: Collection[str]) -> dict[str, Any]:
    if unknown := sorted(set(fields) - set(allowed)):
        raise Refusal(f"There is no “{unknown[0]}” to fill in here.")
    return {name: _checked(name, value) for name, value in fields.items()}


def _checked(name: str, value: object) -> object:
    if name == "strategy":
        return _entries(value)
    if name in ATTRIBUTE_FIELDS.values():
        if value is None or (type(value) is int and 0 <= value <= MAX_DRAFT_ATTRIBUTE):
            return value
        message = f"{capfirst(name)} must be a whole number from 0 to {MAX_DRAFT_ATTRIBUTE}."
        raise Refusal(message, field=name)
    if not isinstance(value, str):
        raise Refusal(f"The {name.replace('_', ' ')} must be text.", field=name)
    if name == "strategy_text":
        return checked_text(value, "The strategy list", limit=MAX_LIST_TEXT, field=name)
    column: Any = Wrestler._meta.get_field(name)
    if column.choices:
        choices = [choice for choice, _ in column.choices]
        if value not in choices and not (column.blank and not value):
            raise Refusal(f"The {name} must be one of: {', '.join(choices)}.", field=name)
    if column.get_internal_type() == "CharField":
        value = unicodedata.normalize("NFC", " ".join(value.split()))
    return checked_text(value, f"The {column.verbose_name}", limit=column.max_length, field=name)


def _entries(value: object) -> list[dict[str, object]]:
    shape = f"A strategy list is up to {MAX_DRAFT_ENTRIES} entries, each with a name and a level."
    if not isinstance(value, list | tuple) or len(value) > MAX_DRAFT_ENTRIES:
        raise Refusal(shape, field="strategy")
    entries: list[dict[str, object]] = []
    for entry in value:
        match entry:
            case {"name": str(name), "level": int(level)} if not isinstance(level, bool):
                name = checked_text(name, "A move's name", limit=MAX_NAME_LENGTH, field="strategy")
                entries.append({"name": name, "level": level})
            case _:
                raise Refusal(shape, field="strategy")
    return entries


def differences(character: Character, details: Mapping[str, object]) -> list[str]:
    return [name for name, value in details.items() if getattr(character, name) != value]
