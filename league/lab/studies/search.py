"""The search for a better order of one build's moves. Its `matches` are the whole budget.

Each generation is a knockout: all the lists play on the same seeds, the worse half drop out, and
the rest play twice as many. The first is of good guesses, and the others of small changes to the
winner. A winner is flattered by the dice that chose it, so the gain is measured on fresh ones.

Those generations order levels. Where a move's name matters too, one more tries which move of each
level goes where.
"""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import permutations
from random import Random

from league.lab.studies.orders import Levels, is_legal, leaning_on, with_moves
from league.lab.studies.ring_rules import rules_in
from league.lab.studies.study import Job, Json, Rounds, Study
from league.lab.studies.try_out import Field, builds_in, record_of
from legion.engine.checks import chance_to_land
from legion.engine.house.rules import HouseRules
from legion.engine.legality import MAX_LIST
from legion.engine.match import DEFENCE_DIE
from legion.engine.moves import MOVE_LEVELS, Move
from legion.engine.wrestler import Wrestler

Strategy = tuple[Move, ...]

MOST_SPARRING_PARTNERS = 8
_GENERATIONS = 3
_ENTRANTS = (32, 16, 8, 4, 2)
_SHARES = 30
"""Of the budget. The old list and the new have one each to be measured with."""
_OPENING = 4
_MOST_TRIES_AT_A_CHANGE = 2_000


def _rounds(inputs: Json) -> Rounds:
    [build], field, seed = builds_in(inputs), Field.of(inputs), inputs["seed"]
    partners = field.sample(MOST_SPARRING_PARTNERS)
    known = Counter(move.level for move in build.moves)
    best = build.strategy
    for generation in range(_generations(inputs)):
        dice, levels = f"{seed}/search/{generation}", tuple(move.level for move in best)
        if generation == _GENERATIONS:
            lists = _castings(levels, build.moves, Random(dice))
        else:
            tried = (
                _changes(levels, known, Random(dice))
                if generation
                else _guesses(_by_promise(build, partners), known)
            )
            lists = [with_moves(one, build.moves) for one in tried if one != levels]
        best = yield from _knockout(build, [best, *lists], partners, dice, _per_round(inputs))
    found = replace(build, strategy=best)
    faced = yield from field.face([build, found], f"{seed}/fresh", inputs["matches"] // _SHARES)
    before, after = map(record_of, faced)
    return {"strategy": list(map(asdict, found.strategy)), "before": before, "after": after}


def names_matter(house: HouseRules) -> bool:
    """A move's name decides the mark that it leaves, and whether it is a hold to cry hair on."""
    return house.conditions or house.cards is not None


def _generations(inputs: Json) -> int:
    return _GENERATIONS + names_matter(rules_in(inputs).house)


def _per_round(inputs: Json) -> int:
    matches: int = inputs["matches"]
    return matches * (_SHARES - 2) // (_SHARES * _generations(inputs) * len(_ENTRANTS))


def _each(per_round: int, entrants: int, partners: Field) -> int:
    """Rounded down to the same number against every partner, to keep within the budget."""
    count = len(partners.opponents)
    return max(1, per_round // entrants // count) * count


def _knockout(
    build: Wrestler, lists: Sequence[Strategy], partners: Field, seed: str, per_round: int
) -> Generator[Sequence[Job], Sequence[Json], Strategy]:
    lead = dict.fromkeys(lists, 0)
    left = list(lead)
    for entrants in _ENTRANTS:
        left = left[:entrants]
        builds = [replace(build, strategy=strategy) for strategy in left]
        matches = _each(per_round, entrants, partners)
        faced = yield from partners.face(builds, f"{seed}/{entrants}", matches)
        for strategy, summaries in zip(left, faced, strict=True):
            won, lost, _ = record_of(summaries)
            lead[strategy] += won - lost
        left.sort(key=lead.__getitem__, reverse=True)
    return left[0]


def _castings(levels: Levels, moves: Sequence[Move], random: Random) -> list[Strategy]:
    return [with_moves(levels, random.sample(moves, len(moves))) for _ in range(_ENTRANTS[0])]


def _by_promise(build: Wrestler, field: Field) -> list[int]:
    """The build's levels, by the damage that a try deals less what it risks. Only a first guess."""
    reversal = sum(one.defence for one in field.opponents) / len(field.opponents) / DEFENCE_DIE

    def promise(level: int) -> float:
        lands, rule = chance_to_land(build.attributes, level, field.rules.check), MOVE_LEVELS[level]
        return lands * (rule.damage_die + 1) - (1 - lands) * reversal * (rule.reversal_die + 1)

    return sorted(sorted({move.level for move in build.moves}), key=promise, reverse=True)


def _guesses(ranked: Sequence[int], known: Mapping[int, int]) -> list[Levels]:
    """Lists that lean on one level, or two in turn, or open with one and go on with another."""
    wishes = [[level] * MAX_LIST for level in ranked]
    for one, two in sorted(permutations(ranked, 2), key=lambda pair: sum(map(ranked.index, pair))):
        wishes += [[one, two] * (MAX_LIST // 2), [one] * _OPENING + [two] * (MAX_LIST - _OPENING)]
    return [leaning_on(wish, ranked, known) for wish in wishes]


def _changes(best: Levels, known: Mapping[int, int], random: Random) -> list[Levels]:
    """The best so far, and legal lists that are up to three edits from it."""
    lists = {best: None}
    for _ in range(_MOST_TRIES_AT_A_CHANGE):
        levels = list(best)
        for _ in range(random.randint(1, 3)):
            _edit(levels, sorted(known), random)
        if is_legal(tuple(levels), known):
            lists[tuple(levels)] = None
        if len(lists) == _ENTRANTS[0]:
            break
    return list(lists)


def _edit(levels: list[int], choices: Sequence[int], random: Random) -> None:
    # Many matches are over before the end of a list, so its start matters most.
    early = int(len(levels) * random.random() ** 2)
    anywhere = random.randrange(len(levels))
    match random.choice(("swap", "shift", "change", "add", "drop")):
        case "swap":
            levels[early], levels[anywhere] = levels[anywhere], levels[early]
        case "shift":
            levels.insert(early, levels.pop(anywhere))
        case "change":
            levels[early] = random.choice(choices)
        case "add":
            levels.insert(early, random.choice(choices))
        case "drop":
            del levels[anywhere]


def _work(inputs: Json) -> int:
    [build], field = builds_in(inputs), Field.of(inputs)
    partners = field.sample(MOST_SPARRING_PARTNERS)
    knockout = sum(
        entrants * partners.work(build, _each(_per_round(inputs), entrants, partners))
        for entrants in _ENTRANTS
    )
    return _generations(inputs) * knockout + 2 * field.work(build, inputs["matches"] // _SHARES)


SEARCH = Study("list-search", _rounds, _work)
