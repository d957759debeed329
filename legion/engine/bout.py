"""A bout: everything that decides a match, frozen before the first die."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from legion.engine.checks import Check
from legion.engine.errors import RuleError
from legion.engine.house.legality import corner_problems, house_problems
from legion.engine.house.rules import NO_HOUSE_RULES, HouseRules
from legion.engine.legality import wrestler_problems
from legion.engine.match_types import MatchType
from legion.engine.wrestler import Wrestler

RULES_VERSION = 1
MAX_WRESTLERS = 100
MAX_SEED_LENGTH = 10_000
MAX_DICE = 2_000_000


@dataclass(frozen=True, slots=True)
class Rules:
    check: Check = Check.LOWEST
    version: int = RULES_VERSION
    house: HouseRules = NO_HOUSE_RULES


@dataclass(frozen=True, slots=True)
class Bout:
    """Making an illegal one raises `RuleError`, with all that is wrong with it."""

    type: MatchType
    sides: tuple[tuple[Wrestler, ...], ...]
    elimination: bool | None = None
    """None takes the type's default."""
    rules: Rules = Rules()
    seed: str | None = None
    dice: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        if self.elimination is None:
            object.__setattr__(self, "elimination", self.type.is_crowd)
        if problems := list(self._problems()):
            raise RuleError(problems)

    @property
    def wrestlers(self) -> tuple[Wrestler, ...]:
        """Everyone, in listed order."""
        return tuple(wrestler for side in self.sides for wrestler in side)

    def _problems(self) -> Iterator[str]:
        if self.rules.version != RULES_VERSION:
            yield (
                f"This bout needs version {self.rules.version} of the rules; "
                f"this release knows version {RULES_VERSION}."
            )
        if self.seed is not None and self.dice is not None:
            yield "A bout has a seed or dice, not both."
        if self.dice is not None and len(self.dice) > MAX_DICE:
            yield f"The bout gives {len(self.dice):,} dice; the limit is {MAX_DICE:,}."
        if self.seed is not None and (problem := seed_problem(self.seed)):
            yield problem
        if problem := line_up_problem(self.type, [len(side) for side in self.sides]):
            yield problem
        yield from house_problems(self.rules.house, len(self.sides))
        if len(self.wrestlers) > MAX_WRESTLERS:
            return
        for name, times in Counter(wrestler.name for wrestler in self.wrestlers).items():
            if times > 1:
                yield f"{times} wrestlers are called {name!r}; names must be unique in a match."
        for number, wrestler in enumerate(self.wrestlers, start=1):
            findings = [*wrestler_problems(wrestler), *corner_problems(wrestler)]
            nameless = any(finding.part == "name" for finding in findings)
            who = f"Wrestler {number}" if nameless else wrestler.name
            yield from (f"{who}: {finding.message}" for finding in findings)


def line_up_problem(match_type: MatchType, sizes: Sequence[int]) -> str | None:
    """Why sides of these sizes can't have this match, if they can't."""
    if sum(sizes) > MAX_WRESTLERS:
        return f"The match has {sum(sizes):,} wrestlers; the limit is {MAX_WRESTLERS}."
    if 0 in sizes:
        return f"Side {sizes.index(0) + 1} has nobody on it."
    if match_type.fits(sizes):
        return None
    found = " v ".join(map(str, sizes)) if len(sizes) > 1 else ("one side" if sizes else "none")
    return f"A {match_type} match needs {match_type.needs}; this one has {found}."


def seed_problem(seed: str) -> str | None:
    if len(seed) > MAX_SEED_LENGTH:
        return f"The seed is {len(seed):,} characters long; the limit is {MAX_SEED_LENGTH:,}."
    try:
        seed.encode()
    except UnicodeEncodeError:
        return "The seed isn't valid Unicode text."
    return None
