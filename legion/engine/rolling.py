"""Rolling a bout under the rules that it carries."""

from functools import cache

from legion.engine import events
from legion.engine.bout import Bout
from legion.engine.dice import GivenDice, LoggedDice, SeededDice
from legion.engine.errors import RuleError
from legion.engine.house.arena import Arena
from legion.engine.house.cards import CardPlay
from legion.engine.house.conditions import Conditions
from legion.engine.house.discards import Discards
from legion.engine.house.marks import Marks
from legion.engine.house.orders import ConditionalOrders
from legion.engine.house.referees import Refereeing
from legion.engine.house.stamina import Stamina
from legion.engine.house.time_limit import TimeLimit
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
    house = bout.rules.house
    # Where two rules change one step, the earlier wraps the later. That fixes the order of the
    # dice, so this order never changes.
    rules = {
        TimeLimit: house.time_limit,
        Refereeing: house.referees,
        Stamina: house.stamina,
        CardPlay: house.cards,
        Discards: house.cards,
        Arena: house.arena,
        Conditions: house.conditions,
        Marks: house.cards or house.conditions,
        ConditionalOrders: house.orders,
    }
    in_force = tuple(rule for rule, is_on in rules.items() if is_on)
    return _combined(in_force)(bout, recording=recording)


@cache
def _combined(rules: tuple[type[Match], ...]) -> type[Match]:
    return type("HouseRulesMatch", rules, {}) if rules else Match
