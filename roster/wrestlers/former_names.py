"""What a character used to be called."""

from collections.abc import Iterable

from legion.core.refusals import Refusal
from legion.core.text import checked_name, name_key
from legion.engine.legality import MAX_NAME_LENGTH

MOST_FORMER_NAMES = 20


def checked_former_names(typed: Iterable[str]) -> list[str]:
    names = [name for name in typed if name.strip()]
    if len(names) > MOST_FORMER_NAMES:
        raise Refusal(f"There can be {MOST_FORMER_NAMES} former names.", field="former_names")
    return [
        checked_name(name, "A former name", limit=MAX_NAME_LENGTH, field="former_names")
        for name in names
    ]


def other_than(present: str, names: Iterable[str]) -> list[str]:
    """The latest few, each once, oldest first."""
    by_key = {name_key(name): name for name in names}
    by_key.pop(name_key(present), None)
    return list(by_key.values())[-MOST_FORMER_NAMES:]
