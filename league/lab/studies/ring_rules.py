"""The rules that a study rolls under: how its inputs carry them, and what they cost."""

from league.lab.studies.study import Json
from legion.engine.bout import Rules
from legion.engine.checks import Check
from legion.engine.house.house_json import HOUSE_KEYS, HouseReader, house_to_json
from legion.engine.house.rules import HouseRules

EXTRA_WORK = {
    "cards": 8.0,
    "orders": 2.0,
    "referees": 0.4,
    "time_limit": 0.4,
    "stamina": 1.1,
    "conditions": 1.6,
    "arena": 4.0,
}
"""What each rule adds to a match's CPU time, in standard matches. `benchmarks/cards.py` checks."""


def rules_as_inputs(rules: Rules) -> Json:
    house = {"house": house_to_json(rules.house)} if rules.house else {}
    return {"check": rules.check.value, **house}


def rules_in(inputs: Json) -> Rules:
    reader = HouseReader()
    house = reader.house(reader.fields(inputs.get("house", {}), "house", (), HOUSE_KEYS))
    return Rules(Check(inputs["check"]), house=house)


def work_factor(house: HouseRules) -> float:
    return 1 + sum(extra for rule, extra in EXTRA_WORK.items() if getattr(house, rule))
