"""Which contests make up the report. The result is their raw counts, by name."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from league.lab.studies.balance.builds import STARTING_BUILDS
from league.lab.studies.balance.contests import Contest, Edge, hold_contests
from league.lab.studies.ring_rules import rules_as_inputs, work_factor
from league.lab.studies.study import Json, Rounds, Study
from legion.engine.bout import Rules
from legion.engine.checks import Check
from legion.engine.legality import MOVES_KNOWN
from legion.engine.moves import MOVE_LEVELS
from legion.engine.progression import STARTING_POINTS, Scale, points_at

CAPS_TRIED = (3, 0)
_MOST_EFFORT = 4
_WORK_FACTOR_BORNE = 6


def balance_inputs(scale: Scale, rules: Rules, caps: Mapping[int, int], captains_hp: int) -> Json:
    """Only what bears on the answer, so that seasons which wrestle alike share a report."""
    captain = scale.hp_with([captains_hp])
    # The builds have no conditional orders.
    rules = replace(rules, house=replace(rules.house, orders=False))
    # Matches cost more with more HP and with house rules, so fewer are rolled.
    dearness = ceil(work_factor(rules.house) / _WORK_FACTOR_BORNE)
    effort = _MOST_EFFORT * Scale().starting_hp // (scale.starting_hp * dearness)
    return {
        "builds": [list(build) for build in STARTING_BUILDS],
        "hp": scale.starting_hp,
        **rules_as_inputs(rules),
        "caps": {str(level): most for level, most in caps.items() if most < MOVES_KNOWN},
        "captains_hp": captain - scale.starting_hp,
        "captains_points": points_at(scale.level_at(captain)) - STARTING_POINTS,
        "effort": max(1, min(_MOST_EFFORT, effort)),
    }


def contests_for(inputs: Json) -> dict[str, Contest]:
    effort, caps, house = inputs["effort"], inputs["caps"], inputs.get("house", {})
    now = Contest(inputs["builds"], inputs["hp"], inputs["check"], caps, 15 * effort, house=house)
    contests = {"now": now}

    edges = {"champion": Edge(champion=True)}
    if hp := inputs["captains_hp"]:
        edges["captain"] = Edge(hp)
    if points := inputs["captains_points"]:
        edges["captain with points"] = Edge(hp, points)
    for name, edge in edges.items():
        contests[name] = replace(now, meetings=2 * effort, edge=edge)

    changed = replace(now, meetings=6 * effort)
    for check in Check:
        if check != now.check:
            contests[f"check {check}"] = replace(changed, check=check.value)
    for level in MOVE_LEVELS:
        if caps.get(str(level)) != 0:
            contests[f"level {level}"] = replace(now, meetings=5 * effort, edge=Edge(level=level))
        for most in CAPS_TRIED:
            tighter = caps | {str(level): most}
            room = sum(tighter.get(str(each), MOVES_KNOWN) for each in MOVE_LEVELS)
            if most < caps.get(str(level), MOVES_KNOWN) and room >= MOVES_KNOWN:
                contests[f"cap {level} at {most}"] = replace(changed, caps=tighter)
    return contests


def _rounds(inputs: Json) -> Rounds:
    contests = contests_for(inputs)
    wins = yield from hold_contests(contests)
    return {
        name: {"wins": wins[name], "matches_each": contest.matches_each}
        for name, contest in contests.items()
    }


def _work(inputs: Json) -> int:
    return sum(contest.work for contest in contests_for(inputs).values())


BALANCE = Study("balance-1", _rounds, _work)
