"""Rolling a bout under the rules that it carries."""

from functools import cache

from legion.engine import events
from legion.engine.bout import Bout
from legion.engine.dice import GivenDice, LoggedDice, SeededDice
from legion.engine.errors import RuleError
from legion.engine.house.registry import RingRule, in_force
from legion.engine.match import Match
from legion.engine.result import Result


def roll(bout: Bout) -> Result:
    """Roll a bout with its own seed or dice. The same bout always gives the same result."""
    if bout.dice is not None:
        dice = LoggedDice(GivenDice(bout.dice))
    elif bout.seed is not None:
        dice = LoggedDice(SeededDice(bout.seed))
    else:
        raise RuleError("A bout needs a seed or dice before it can be rolled.")
    match = match_for(bout, recording=True)
    winner = match.play(dice)
    return Result(
        winner=winner,
        falls=tuple(event for event in match.events if isinstance(event, events.Fall)),
        hp={fighter.name: fighter.hp for fighter in match.fighters},
        dice=tuple(dice.log),
        events=tuple(match.events),
    )


def match_for(bout: Bout, *, recording: bool = False) -> Match:
    return _combined(in_force(bout.rules.house))(bout, recording=recording)


@cache
def _combined(rules: tuple[RingRule, ...]) -> type[Match]:
    layers = sorted({layer for rule in rules for layer in rule.layers.items()})
    return type("HouseRulesMatch", tuple(layer for _, layer in layers), {}) if rules else Match
