"""Keeping a wrestler's other lists in step with their moves."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from legion.engine.house.cases import list_key
from legion.engine.house.corner import Orders
from legion.engine.moves import Move


def stand_ins(old: Iterable[Move], new: Iterable[Move]) -> dict[Move, Move]:
    """For each move that has gone, the new one of the same name, or else the nearest in level."""
    before, after = set(old), set(new)
    pairs: dict[Move, Move] = {}
    for gone, added in sorted(product(before - after, after - before), key=_unlikeness):
        if gone not in pairs and added not in pairs.values():
            pairs[gone] = added
    return pairs


def _unlikeness(pair: tuple[Move, Move]) -> tuple[bool, int, int, str, int, str]:
    gone, added = pair
    is_renamed = list_key(gone.name) != list_key(added.name)
    gap = abs(gone.level - added.level)
    return is_renamed, gap, gone.level, gone.name, added.level, added.name


def refitted(orders: Orders, main: Sequence[Move]) -> Orders:
    """Moves are swapped one for one, so a legal list stays legal and keeps its shape."""
    lists = []
    for other in orders.lists:
        swaps = stand_ins(other.strategy, main)
        lists.append(replace(other, strategy=tuple(swaps.get(one, one) for one in other.strategy)))
    return replace(orders, lists=tuple(lists))
