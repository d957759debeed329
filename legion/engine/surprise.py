"""Random wrestlers: legal, sensibly built, and with enough character to start writing from."""

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from random import Random
from types import MappingProxyType

from legion.engine.checks import Check, chance_to_land
from legion.engine.errors import RuleError
from legion.engine.legality import MAX_ATTRIBUTE, MIN_ATTRIBUTE, MOVES_KNOWN
from legion.engine.moves import ATTRIBUTES, MOVE_LEVELS, Attribute, Move, catalogue
from legion.engine.progression import STARTING_POINTS, Scale
from legion.engine.wrestler import Wrestler

_NO_CAPS: Mapping[int, int] = MappingProxyType({})
_MOST_REPEATS = 3


@dataclass(frozen=True, slots=True)
class Surprise:
    wrestler: Wrestler
    profile: dict[str, str]
    """With the keys of a sheet's profile. The persona tells of the virtue and the vice."""
    look: str
    virtue: str
    vice: str


def random_sheet(
    rng: Random, name: str, points: int = STARTING_POINTS, caps: Mapping[int, int] = _NO_CAPS
) -> Wrestler:
    """Raises RuleError if no legal wrestler has these points and caps."""
    attributes = _attributes(rng, points)
    strength, speed, agility = attributes.values()
    finisher = f"{_any(rng, 'finisher_starts')} {_any(rng, 'finisher_ends')}"
    moves = finish_list(rng, (), attributes, caps)
    # Neither end is repeated, so nothing comes twice running, even when the list starts again.
    strategy = (*moves, *rng.sample(moves[1:-1], rng.randint(0, _MOST_REPEATS)))
    return Wrestler(name, Scale().starting_hp, strength, speed, agility, finisher, strategy)


def surprise(rng: Random, caps: Mapping[int, int] = _NO_CAPS) -> Surprise:
    first, last, nickname = (_any(rng, kind) for kind in ("first_names", "surnames", "nicknames"))
    name = rng.choice([f"{first} {last}", f"{nickname} {last}", f"{first} “{nickname}” {last}"])
    wrestler = random_sheet(rng, name, caps=caps)
    look = f"{_any(rng, 'outfits')}, with {_any(rng, 'touches')}."
    virtue, vice = _any(rng, "virtues"), _any(rng, "vices")
    best = max(ATTRIBUTES, key=wrestler.attributes.__getitem__)
    feet, inches = divmod(63 + wrestler.strength + rng.randint(0, 8), 12)
    profile = {
        "height": f"{feet}'{inches}\"",
        "weight": f"{125 + 20 * wrestler.strength + rng.randint(0, 35)} lbs",
        "hometown": _any(rng, "hometowns"),
        "alignment": rng.choice(["face", "heel", "tweener"]),
        "style": _any(rng, f"styles_{best}"),
        "entrance_music": _any(rng, "music"),
        "attire": look,
        "persona": f"{_any(rng, 'pasts')}, and {_any(rng, 'wants')}.\n\n"
        f"Their virtue: {virtue}.\nTheir vice: {vice}.",
        "finisher_description": f"{_any(rng, 'wind_ups')}, then {_any(rng, 'landings')}.",
    }
    return Surprise(wrestler, profile, look, virtue, vice)


def _attributes(rng: Random, points: int) -> dict[Attribute, int]:
    values = range(MIN_ATTRIBUTE, MAX_ATTRIBUTE + 1)
    builds = [build for build in product(values, repeat=len(ATTRIBUTES)) if sum(build) == points]
    if not builds:
        raise RuleError(f"No wrestler can have {points} points.")
    # Most moves check the lowest attribute, so a very low one ruins a wrestler.
    floor = max(map(min, builds)) - 1
    build = rng.choice([build for build in builds if min(build) >= floor])
    return dict(zip(ATTRIBUTES, build, strict=True))


def finish_list(
    rng: Random,
    begun: Sequence[Move],
    attributes: Mapping[Attribute, int],
    caps: Mapping[int, int] = _NO_CAPS,
) -> tuple[Move, ...]:
    """Adds moves that suit the attributes, until there are as many as a wrestler knows."""
    # Favours the levels that land often for this build, and less so those that hit hard.
    worth = {
        number: chance_to_land(attributes, number, Check.LOWEST) ** 2 * level.damage_die**0.5
        for number, level in MOVE_LEVELS.items()
    }
    moves = list(begun)
    while len(set(moves)) < MOVES_KNOWN:
        taken, names = Counter(move.level for move in set(moves)), {move.name for move in moves}
        left = [
            move
            for move in catalogue()
            if move.name not in names and taken[move.level] < caps.get(move.level, MOVES_KNOWN)
        ]
        if not left:
            raise RuleError(f"This season's caps don't leave {MOVES_KNOWN} moves to choose.")
        levels = sorted({move.level for move in left})
        [level] = rng.choices(levels, [worth[level] for level in levels])
        moves.append(rng.choice([move for move in left if move.level == level]))
    return tuple(moves)


def _any(rng: Random, kind: str) -> str:
    return rng.choice(_words()[kind])


@cache
def _words() -> dict[str, list[str]]:
    return tomllib.loads(files("legion.engine").joinpath("surprise.toml").read_text("utf-8"))
