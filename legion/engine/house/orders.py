"""Conditional orders: before each move, the last true line picks the list that it comes from."""

from collections.abc import Iterator
from itertools import cycle

from legion.engine.bout import Bout
from legion.engine.fighter import Fighter, PlannedMove, plan_of
from legion.engine.house.base import HouseMatch
from legion.engine.house.cases import Case, read_case
from legion.engine.house.corner import MAIN_LIST
from legion.engine.house.events import SwitchedList
from legion.engine.match import FINISHER_TRIES


class ConditionalOrders(HouseMatch):
    def __init__(self, bout: Bout, *, recording: bool = False) -> None:
        super().__init__(bout, recording=recording)
        self.plans: dict[Fighter, dict[str, tuple[PlannedMove, ...]]] = {}
        self.cases: dict[Fighter, list[Case]] = {}
        for fighter in self.fighters:
            orders, attributes = fighter.wrestler.corner.orders, fighter.wrestler.attributes
            plans = {MAIN_LIST: fighter.plan}
            for other in orders.lists:
                plans[other.name] = plan_of(other.strategy, attributes, bout.rules.check)
            self.plans[fighter] = plans
            self.cases[fighter] = [read_case(line, list(plans)) for line in orders.cases]

    def reset(self) -> None:
        super().reset()
        self.list_in_use = dict.fromkeys(self.fighters, MAIN_LIST)
        # Each list keeps its own place for the whole match.
        self.places: dict[Fighter, dict[str, Iterator[PlannedMove]]] = {
            fighter: {name: cycle(plan) for name, plan in plans.items()}
            for fighter, plans in self.plans.items()
        }

    def next_move(self, attacker: Fighter, target: Fighter) -> PlannedMove:
        name = self.list_called_for(attacker, target)
        if name != self.list_in_use[attacker]:
            self.list_in_use[attacker] = name
            self.note(SwitchedList(attacker.name, name))
        attacker.moves_to_come = self.places[attacker][name]
        return super().next_move(attacker, target)

    def list_called_for(self, attacker: Fighter, target: Fighter) -> str:
        is_spent = attacker.finisher_hit or attacker.finisher_tries == FINISHER_TRIES
        facts: dict[str, int | str] = {
            "HP": attacker.hp,
            "FOE": target.hp,
            "TURN": self.turns,
            "MISSES": self.misses,
            "FINISHER": "spent" if is_spent else "ready",
            "TYPE": self.bout.type.value,
        }
        true_lines = (case for case in reversed(self.cases[attacker]) if case.holds(facts))
        return next((case.list_name for case in true_lines), MAIN_LIST)
