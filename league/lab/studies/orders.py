"""Strategy lists as sequences of levels, since the standard rules see only a move's level."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, pairwise

from legion.engine.legality import MAX_LIST
from legion.engine.moves import Move

Levels = tuple[int, ...]


def neutral_order(moves: Iterable[Move]) -> tuple[Move, ...]:
    """Each move once, with each level spread evenly. Only the set of moves decides it."""
    known = sorted(set(moves), key=lambda move: (move.level, move.name))
    return with_moves(spread(Counter(move.level for move in known)), known)


def spread(counts: Mapping[int, int]) -> Levels:
    places = [((n + 0.5) / count, level) for level, count in counts.items() for n in range(count)]
    return tuple(level for _, level in sorted(places))


def is_legal(levels: Levels, known: Mapping[int, int]) -> bool:
    """Whether someone who knows so many moves of each level can write this list."""
    uses = Counter(levels)
    return (
        len(levels) <= MAX_LIST
        and uses.keys() == known.keys()
        and all(uses[level] >= count for level, count in known.items())
        and not any(one == two and known[one] == 1 for one, two in pairwise(levels))
    )


def leaning_on(wish: Sequence[int], ranked: Sequence[int], known: Mapping[int, int]) -> Levels:
    """Follow the wish while there is room, and leave the moves that must be used to the end."""
    unused, spare = dict(known), MAX_LIST - sum(known.values())
    levels: list[int] = []
    for wanted in wish:
        level = next(
            one
            for one in (wanted, *ranked)
            if (unused[one] or spare) and (known[one] > 1 or levels[-1:] != [one])
        )
        if unused[level]:
            unused[level] -= 1
        else:
            spare -= 1
        levels.append(level)
    return tuple(levels)


def with_moves(levels: Levels, moves: Sequence[Move]) -> tuple[Move, ...]:
    """The moves of a level take turns, so that all are used and none comes twice running."""
    turns = {level: cycle([move for move in moves if move.level == level]) for level in set(levels)}
    return tuple(next(turns[level]) for level in levels)
