"""A maximum damage roll leaves a mark that fits the move."""

from legion.engine.fighter import Fighter, PlannedMove
from legion.engine.house.marks import Marks
from legion.engine.house.move_kinds import mark_left_by


class Conditions(Marks):
    def check(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> bool:
        self.move_name = planned.move.name
        return super().check(attacker, target, planned)

    def finisher(self, striker: Fighter, victim: Fighter) -> None:
        self.move_name = striker.finisher
        super().finisher(striker, victim)

    def land(self, striker: Fighter, victim: Fighter, die: int) -> int:
        roll = super().land(striker, victim, die)
        if roll == die and victim.hp:
            # A reversal turns the same move on whoever tried it.
            self.mark(victim, mark_left_by(self.move_name), by=striker)
        return roll
