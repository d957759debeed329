"""Carrying a mark, and shaking it off. Conditions and cards both leave them."""

from dataclasses import replace

from legion.engine.checks import thresholds
from legion.engine.fighter import Fighter, PlannedMove
from legion.engine.house.base import HouseMatch
from legion.engine.house.events import Bled, Marked, SaveTried
from legion.engine.house.move_kinds import Mark
from legion.engine.legality import MIN_ATTRIBUTE
from legion.engine.moves import Attribute

COSTS: dict[Mark, Attribute] = {Mark.ARM: "STR", Mark.LEG: "SPD", Mark.DAZED: "AGY"}
SAVE_DIE = 6
SAVES_FROM = 5


class Marks(HouseMatch):
    def reset(self) -> None:
        super().reset()
        # Oldest first, each with whoever left it.
        self.marks: dict[Fighter, dict[Mark, Fighter]] = {fighter: {} for fighter in self.fighters}

    def mark(self, victim: Fighter, mark: Mark, by: Fighter) -> None:
        if mark not in self.marks[victim]:
            self.marks[victim][mark] = by
            self.note(Marked(victim.name, by.name, mark.value))

    def next_move(self, attacker: Fighter, target: Fighter) -> PlannedMove:
        planned = super().next_move(attacker, target)
        if not self.marks[attacker]:
            return planned
        attributes = attacker.wrestler.attributes
        for mark in self.marks[attacker].keys() & COSTS.keys():
            attributes[COSTS[mark]] = max(MIN_ATTRIBUTE, attributes[COSTS[mark]] - 1)
        weakened = thresholds(attributes, planned.move.level, self.bout.rules.check)
        return replace(planned, thresholds=weakened)

    def end_turn(self, attacker: Fighter, target: Fighter) -> None:
        if self.marks[attacker] and self.is_wrestling(attacker):
            self.suffer_and_save(attacker)
        super().end_turn(attacker, target)

    def suffer_and_save(self, fighter: Fighter) -> None:
        marks = self.marks[fighter]
        if Mark.BLEEDING in marks and fighter.hp > 1:
            fighter.hp -= 1
            self.note(Bled(fighter.name, marks[Mark.BLEEDING].name, fighter.hp))
        for mark in list(marks):
            roll = self.dice.roll(SAVE_DIE)
            self.note(SaveTried(fighter.name, mark.value, roll, roll >= SAVES_FROM))
            if roll >= SAVES_FROM:
                del marks[mark]
