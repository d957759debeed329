"""Every ring rule. The match, JSON, command line, season's switches and Lab follow this list."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from legion.engine.house.arena import Arena
from legion.engine.house.base import HouseMatch
from legion.engine.house.cards import CardPlay
from legion.engine.house.conditions import Conditions
from legion.engine.house.discards import Discards
from legion.engine.house.marks import Marks
from legion.engine.house.orders import ConditionalOrders
from legion.engine.house.referees import Refereeing
from legion.engine.house.rules import NO_HOUSE_RULES, STARTER_REFEREES, CardRules, HouseRules
from legion.engine.house.stamina import Stamina
from legion.engine.house.time_limit import TimeLimit


@dataclass(frozen=True, eq=False)
class RingRule:
    key: str
    """Its field of `HouseRules`, which is also its key in JSON and its name after `--house`."""
    label: str
    summary: str
    layers: Mapping[int, type[HouseMatch]]
    """By place. Where two change one step, the lower wraps the higher. That fixes the order of
    the dice, so a place never changes."""
    work: float
    """What it adds to a match's CPU time, in standard matches. `benchmarks/cards.py` checks."""
    changes: tuple[str, ...] = ("turn",)
    """The sections of the standard rules that point to it."""
    usual: object = True
    """Its value when it is just switched on. None if it needs to be given one."""
    heading: Callable[[Any], str] | None = None
    """How a transcript names it, from its value, if not by its key."""
    season_key: str = ""
    """If a season has another name for it."""


RING_RULES = (
    RingRule(
        "cards",
        "Strategy cards",
        "Each side is dealt a few cards, and plays or discards them by its handler's preferences.",
        {40: CardPlay, 50: Discards, 80: Marks},
        work=8.0,
        changes=("opening", "turn", "damage"),
        usual=CardRules(),
        heading=lambda cards: f"strategy cards ({cards.billing.label}{', feud' * cards.feud})",
    ),
    RingRule(
        "orders",
        "Conditional orders",
        "A wrestler keeps up to three strategy lists, and switches between them as the match goes.",
        {90: ConditionalOrders},
        work=2.0,
        heading=lambda _: "conditional orders",
    ),
    RingRule(
        "referees",
        "Referees",
        "A referee is drawn for each match, and disqualifies a side that is seen fouling twice.",
        {20: Refereeing},
        work=0.4,
        changes=("types", "opening"),
        usual=STARTER_REFEREES,
        heading=lambda _: "referee",
    ),
    RingRule(
        "time_limit",
        "Time limits",
        "A match that reaches its limit of turns is a draw.",
        {10: TimeLimit},
        work=0.4,
        changes=("types",),
        usual=None,
        heading=lambda turns: f"{turns}-turn time limit",
        season_key="time_limits",
    ),
    RingRule(
        "stamina",
        "Stamina",
        "Big moves tire a wrestler, who must then stop to catch their breath.",
        {30: Stamina},
        work=1.1,
    ),
    RingRule(
        "conditions",
        "Conditions",
        "A maximum damage roll leaves the victim dazed, bleeding or with a worked limb.",
        {70: Conditions, 80: Marks},
        work=1.6,
        changes=("turn", "damage"),
    ),
    RingRule(
        "arena",
        "The arena",
        "Big moves stir the crowd and wear out the ropes and ringside, which tells on the dice.",
        {60: Arena},
        work=4.0,
    ),
)
SWITCHED = {rule.key: rule.usual for rule in RING_RULES if rule.usual}
"""Those that a name is enough to turn on."""


def in_force(house: HouseRules) -> tuple[RingRule, ...]:
    return tuple(rule for rule in RING_RULES if getattr(house, rule.key))


def switched(house: HouseRules, keys: Collection[str]) -> HouseRules:
    """With just these on. A deck, a pool of referees or a time limit that it has is kept."""
    values: dict[str, Any] = {
        key: (getattr(house, key) or usual) if key in keys else getattr(NO_HOUSE_RULES, key)
        for key, usual in SWITCHED.items()
    }
    return replace(house, **values)
