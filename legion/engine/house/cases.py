"""The lines of conditional orders, such as `case: HP<=30 FOE>20 use Desperation`."""

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from legion.engine.errors import RuleError
from legion.engine.json_reader import advice, quote
from legion.engine.match_types import MatchType

MAX_CASE_LENGTH = 200
MAX_FIGURE = 10_000
FIGURES = ("HP", "FOE", "TURN", "MISSES")
CHOICES = {
    "FINISHER": ("spent", "ready"),
    "TYPE": tuple(one.value for one in MatchType),
}
SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_OTHER_SPELLINGS = {"≤": "<=", "=<": "<=", "≥": ">=", "=>": ">=", "≠": "!=", "<>": "!=", "==": "="}
_LINE = re.compile(r"(?:case\b ?:?)?(?P<tests>.*?)\buse\b ?:? ?(?P<name>.*)", re.IGNORECASE)
_TEST = re.compile(r"([^\W\d]+) ?([<>=!≤≥≠]+) ?([\w.-]+(?: (?:way|royal)\b)?)", re.IGNORECASE)
_BETWEEN_TESTS = re.compile(r"(?:[ ,&]|\band\b)*", re.IGNORECASE)
_EXAMPLE = "case: HP<=30 FOE>20 use Desperation"


@dataclass(frozen=True, slots=True)
class Condition:
    subject: str
    sign: str
    value: int | str

    def __str__(self) -> str:
        return f"{self.subject}{self.sign}{self.value}"

    def holds(self, facts: Mapping[str, int | str]) -> bool:
        return SIGNS[self.sign](facts[self.subject], self.value)


@dataclass(frozen=True, slots=True)
class Case:
    conditions: tuple[Condition, ...]
    list_name: str

    def __str__(self) -> str:
        return f"case: {' '.join(map(str, self.conditions))} use {self.list_name}"

    def holds(self, facts: Mapping[str, int | str]) -> bool:
        return all(condition.holds(facts) for condition in self.conditions)


def list_key(name: str) -> str:
    return " ".join(name.split()).casefold()


def read_case(line: str, list_names: Sequence[str]) -> Case:
    """Raises `RuleError` with the cause. The caller knows which line it was."""
    if len(line) > MAX_CASE_LENGTH:
        raise RuleError(f"It is {len(line):,} characters long; the limit is {MAX_CASE_LENGTH}.")
    parts = _LINE.fullmatch(" ".join(line.split()))
    if not parts or not parts["name"]:
        raise RuleError(f'It must end with "use" and the name of a list, as in: {_EXAMPLE}')
    conditions = _conditions(parts["tests"])
    if not conditions:
        raise RuleError(f'It has no condition before "use". Write one as in: {_EXAMPLE}')
    lists = {list_key(name): name for name in list_names}
    for typed in (parts["name"], parts["name"].strip("\"'“”‘’.")):
        if name := lists.get(list_key(typed)):
            return Case(conditions, name)
    known = ", ".join(list_names)
    raise RuleError(f"There is no list called {quote(parts['name'])}. The lists are {known}.")


def _conditions(text: str) -> tuple[Condition, ...]:
    found = []
    while text := _BETWEEN_TESTS.sub("", text, count=1):
        if not (test := _TEST.match(text)):
            raise RuleError(f"{quote(text.strip())} isn't a condition, such as HP<=30.")
        found.append(_condition(*test.groups()))
        text = text[test.end() :]
    return tuple(found)


def _condition(typed_subject: str, typed_sign: str, typed_value: str) -> Condition:
    subject, sign = typed_subject.upper(), _OTHER_SPELLINGS.get(typed_sign, typed_sign)
    if subject not in (*FIGURES, *CHOICES):
        known = ", ".join((*FIGURES, *CHOICES))
        raise RuleError(f"A condition can't be about {quote(typed_subject)}. Use one of {known}.")
    signs = ("=", "!=") if subject in CHOICES else tuple(SIGNS)
    if sign not in signs:
        raise RuleError(f"{subject} can't take the sign {typed_sign}. Use one of {' '.join(signs)}")
    if subject in CHOICES:
        value = typed_value.lower().replace(" ", "-")
        if value not in CHOICES[subject]:
            hint = advice(value, CHOICES[subject])
            raise RuleError(f"{subject} can't be {quote(typed_value)}. {hint}")
        return Condition(subject, sign, value)
    if not (typed_value.isdecimal() and int(typed_value) <= MAX_FIGURE):
        wanted = f"a whole number from 0 to {MAX_FIGURE:,}"
        raise RuleError(f"{subject} must be compared with {wanted}, not {quote(typed_value)}.")
    return Condition(subject, sign, int(typed_value))
