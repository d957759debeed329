"""A strategy list as a JSON value."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from legion.engine.json_reader import JsonReader
from legion.engine.legality import MAX_LIST, MAX_NAME_LENGTH
from legion.engine.moves import Move

# Past this, a strategy list is refused unread: its entries' own faults would only bury the cause.
_LONGEST_LIST_READ = 10 * MAX_LIST
# A long card names the same few moves a million times, so they share their objects.
_shared_move = lru_cache(maxsize=1024)(Move)


def strategy_to_json(strategy: Iterable[Move]) -> list[dict[str, Any]]:
    return [{"name": move.name, "level": move.level} for move in strategy]


def read_strategy(reader: JsonReader, data: object, path: str) -> tuple[Move, ...]:
    entries = reader.items(data, path, "moves", MAX_LIST, read_up_to=_LONGEST_LIST_READ)
    return tuple(_move(reader, entry, f"{path}[{index}]") for index, entry in enumerate(entries))


def _move(reader: JsonReader, data: object, path: str) -> Move:
    fields = reader.fields(data, path, ("name", "level"), ())
    name = reader.text(fields["name"], f"{path}.name")
    level = reader.number(fields["level"], f"{path}.level")
    return _shared_move(name, level) if len(name) <= MAX_NAME_LENGTH else Move(name, level)
