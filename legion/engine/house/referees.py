"""A referee may see a foul. A side's first offence is a warning, and its second loses a fall."""

from legion.engine.fighter import Fighter
from legion.engine.house.base import HouseMatch
from legion.engine.house.events import Fouled, RefereeDrawn, Warned

SIGHT_DIE = 10
OFFENCES_TO_DISQUALIFY = 2


class Refereeing(HouseMatch):
    def start(self) -> None:
        self.offences = [0] * len(self.sides)
        pool = self.house.referees
        rolls = (self.dice.roll(len(pool)),) if len(pool) > 1 else ()
        self.referee = pool[rolls[0] - 1 if rolls else 0]
        self.note(RefereeDrawn(self.referee.name, self.referee.strictness.value, len(pool), rolls))
        super().start()

    def foul(self, offender: Fighter, victim: Fighter) -> None:
        roll = self.dice.roll(SIGHT_DIE)
        foul = Fouled(offender.name, self.referee.name, roll, self.referee.strictness.sees_up_to)
        self.note(foul)
        if not foul.seen:
            return
        self.offences[offender.side] += 1
        self.caught(offender, victim)
        if self.offences[offender.side] >= OFFENCES_TO_DISQUALIFY:
            self.offences[offender.side] -= 1  # any partners who are left stay warned
            self.attacker, self.misses = victim, 0
            self.fall(victim, offender, "disqualification")
        elif self.is_warned(offender):
            self.note(Warned(offender.name))

    def excuse(self, offender: Fighter) -> None:
        self.offences[offender.side] -= 1

    def is_warned(self, fighter: Fighter) -> bool:
        return self.offences[fighter.side] > 0
