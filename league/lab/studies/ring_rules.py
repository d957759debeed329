"""The rules that a study rolls under: how its inputs carry them, and what they cost."""

from dataclasses import replace

from league.lab.studies.study import Json
from legion.engine.bout import Rules
from legion.engine.bout_json import rules_from_json
from legion.engine.house.house_json import house_to_json
from legion.engine.house.registry import in_force
from legion.engine.house.rules import MAX_TIME_LIMIT, HouseRules


def rules_as_inputs(rules: Rules) -> Json:
    house = {"house": house_to_json(rules.house)} if rules.house else {}
    return {"check": rules.check.value, **house}


def rules_in(inputs: Json) -> Rules:
    return rules_from_json({"check": inputs["check"], **inputs.get("house", {})})


def for_sides_of(width: int, rules: Rules) -> Rules:
    """A singles match's rules, with time for that many wrestlers to a side."""
    limit = rules.house.time_limit and min(MAX_TIME_LIMIT, rules.house.time_limit * width)
    return replace(rules, house=replace(rules.house, time_limit=limit))


def work_factor(house: HouseRules) -> float:
    return 1 + sum(rule.work for rule in in_force(house))
