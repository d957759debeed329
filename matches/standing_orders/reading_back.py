"""Conditional orders in plain words, with a warning for whatever will never come into play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from legion.engine.errors import RuleError
from legion.engine.house.cases import CHOICES, FIGURES, MAX_FIGURE, Case, Condition, read_case
from legion.engine.house.corner import MAX_CASES, Orders
from legion.engine.legality import MAX_HP
from legion.engine.match import MISSES_ALLOWED
from legion.engine.phrases import join_names
from matches.standing_orders.conditional import list_names

SUBJECTS = {
    "HP": "your HP",
    "FOE": "the foe's HP",
    "TURN": "the turn",
    "MISSES": "your run of misses",
    "FINISHER": "your finisher",
    "TYPE": "the match",
}
SIGN_WORDS = {
    "<=": "is at most",
    ">=": "is at least",
    "<": "is under",
    ">": "is over",
    "=": "is",
    "!=": "isn't",
}
# Past this, lines are too tangled to be worth comparing, and get the benefit of the doubt.
_MOST_REGIONS = 200

Region = dict[str, frozenset[int | str]]
"""Some of the situations that a match can be in: the values that each subject may have."""


@dataclass(frozen=True)
class Reading:
    number: int
    typed: str
    words: str = ""
    problem: str = ""
    warning: str = ""


@dataclass(frozen=True)
class ReadBack:
    lines: list[Reading]
    unused_lists: list[str]

    @property
    def list_warnings(self) -> list[str]:
        return [f"No line brings the list “{name}” into play." for name in self.unused_lists]

    @property
    def warnings(self) -> list[str]:
        return [line.warning for line in self.lines if line.warning] + self.list_warnings


def in_words(case: Case) -> str:
    tests = [
        f"{SUBJECTS[one.subject]} {SIGN_WORDS[one.sign]} {_value(one)}" for one in case.conditions
    ]
    return f"When {join_names(tests)}, use “{case.list_name}”."


def _value(condition: Condition) -> str:
    if condition.subject == "TYPE":
        return f"a {condition.value} match".replace("battle-royal match", "battle royal")
    return str(condition.value)


def read_back(orders: Orders, full_hp: int) -> ReadBack:
    typed = dict(enumerate(orders.cases[:MAX_CASES], start=1))
    cases, problems = {}, {}
    for number, line in typed.items():
        try:
            cases[number] = read_case(line, list_names(orders))
        except RuleError as error:
            problems[number] = str(error)
    warnings = dict(_warnings(cases, full_hp))
    words = {number: in_words(case) for number, case in cases.items()}
    used = {case.list_name for number, case in cases.items() if number not in warnings}
    return ReadBack(
        [
            Reading(n, line, words.get(n, ""), problems.get(n, ""), warnings.get(n, ""))
            for n, line in typed.items()
        ],
        [] if problems else [other.name for other in orders.lists if other.name not in used],
    )


def _warnings(cases: dict[int, Case], full_hp: int) -> Iterator[tuple[int, str]]:
    limits = {
        "HP": (1, full_hp, f"you start on {full_hp} HP, and never drop below 1"),
        "FOE": (1, MAX_HP, f"a foe has from 1 to {MAX_HP} HP"),
        "TURN": (1, MAX_FIGURE + 1, "turns count from 1"),
        "MISSES": (0, MISSES_ALLOWED - 1, f"the advantage passes at {MISSES_ALLOWED} misses"),
    }
    conditions = [condition for case in cases.values() for condition in case.conditions]
    possible: Region = {subject: frozenset(values) for subject, values in CHOICES.items()}
    for subject in FIGURES:
        least, most, _ = limits[subject]
        # A condition changes its mind only next to its figure, so these values stand for all.
        figures = {int(one.value) for one in conditions if one.subject == subject}
        telling = {least, most, *(figure + step for figure in figures for step in (-1, 0, 1))}
        possible[subject] = frozenset(value for value in telling if least <= value <= most)

    regions = {number: _where(case.conditions, possible) for number, case in cases.items()}
    for number, case in cases.items():
        if hopeless := [one for one in case.conditions if _is_empty(_where([one], possible))]:
            yield number, f"Line {number} can never hold: {limits[hopeless[0].subject][2]}."
        elif _is_empty(regions[number]):
            yield number, f"Line {number} can never hold: its conditions rule each other out."
        elif winners := _overriders(number, regions):
            later = f"line {' or '.join(map(str, winners))}"
            yield (
                number,
                f"Line {number} never decides: whenever it holds so does {later}, below it.",
            )


def _where(conditions: Sequence[Condition], region: Region) -> Region:
    narrowed = dict(region)
    for one in conditions:
        values = narrowed[one.subject]
        narrowed[one.subject] = frozenset(v for v in values if one.holds({one.subject: v}))
    return narrowed


def _is_empty(region: Region) -> bool:
    return not all(region.values())


def _overriders(number: int, regions: dict[int, Region]) -> list[int]:
    """The later lines that between them hold wherever this one does, if they do."""
    below = {later: taken for later, taken in regions.items() if later > number}
    for later, taken in below.items():
        if not any(_outside(regions[number], taken)):
            return [later]
    left, winners = [regions[number]], []
    for later, taken in below.items():
        remains = [part for region in left for part in _outside(region, taken)]
        if remains != left:
            winners.append(later)
        left = remains
        if not left or len(left) > _MOST_REGIONS:
            break
    return [] if left else winners


def _outside(region: Region, taken: Region) -> Iterator[Region]:
    """What is left of `region` without `taken`, in parts that don't overlap."""
    if any(values.isdisjoint(taken[subject]) for subject, values in region.items()):
        yield region
        return
    inside = dict(region)
    for subject, values in region.items():
        if spared := values - taken[subject]:
            yield inside | {subject: spared}
            inside[subject] = values - spared
