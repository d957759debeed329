"""Big moves tire a wrestler, who must catch their breath once their pool of dice is empty."""

from legion.engine.fighter import Fighter, PlannedMove
from legion.engine.house.base import HouseMatch
from legion.engine.house.events import CaughtBreath, Exerted
from legion.engine.progression import Scale

POOL_BY_LEVEL = {1: 3, 2: 4, 3: 4, 4: 5}
TIRING_LEVEL = 3
STAMINA_DIE = 6
COMES_BACK_UP_TO = 3
DICE_FROM_A_BREATH = 2


class Stamina(HouseMatch):
    def reset(self) -> None:
        super().reset()
        self.pool = {
            fighter: POOL_BY_LEVEL[
                fighter.wrestler.corner.level or Scale().level_at(fighter.full_hp)
            ]
            for fighter in self.fighters
        }

    def attempt(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> None:
        if planned.move.level < TIRING_LEVEL or self.pool[attacker]:
            super().attempt(attacker, target, planned)
            return
        self.pool[attacker] = DICE_FROM_A_BREATH
        self.note(CaughtBreath(attacker.name, planned.move.name, DICE_FROM_A_BREATH))
        self.miss(attacker, target)

    def check(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> bool:
        if planned.move.level >= TIRING_LEVEL:
            roll = self.dice.roll(STAMINA_DIE)
            came_back = roll <= COMES_BACK_UP_TO
            self.pool[attacker] -= not came_back
            self.note(Exerted(attacker.name, roll, came_back, self.pool[attacker]))
        return super().check(attacker, target, planned)
