"""The rules of a match, a method to a rule, in the order of the site's rules page.

The order in which dice are drawn is part of the rules, and must never change.

The methods are also the seam for house rules: each in `house/` is a subclass that overrides the
steps that it changes, so the standard match carries no flags for it.
"""

from functools import cache
from operator import attrgetter

from legion.engine import events
from legion.engine.bout import Bout
from legion.engine.checks import CHECK_DIE
from legion.engine.dice import Dice
from legion.engine.fighter import Fighter, PlannedMove

OPENING_DIE = 6
TARGET_DICE = (6, 8, 10, 12, 20)
DEFENCE_DIE = 10
MISSES_ALLOWED = 3
DANGER_HP = 30
"""From here down, finishers are tried and all damage earns a pin."""
BAND_HP = 10
FINISHER_TRIES = 3
FINISHER_DIE = 100
FINISHER_HITS = range(50, 100)
FINISHER_DAMAGE_DIE = 30
FINISHER_REVERSAL_DIE = 20
PIN_EVERY_HP = 10
PIN_COUNT = 3

_hp = attrgetter("hp")


class Match:
    """Plays a bout, any number of times. Without `recording` it builds no events."""

    def __init__(self, bout: Bout, *, recording: bool = False) -> None:
        self.recording = recording
        self.is_tag = bout.type.form.tags
        self.elimination = bout.elimination
        self.line_up = [
            [Fighter(wrestler, number, bout.rules.check) for wrestler in side]
            for number, side in enumerate(bout.sides)
        ]
        self.fighters = [fighter for side in self.line_up for fighter in side]

    def play(self, dice: Dice) -> int | None:
        """Play one match from full HP. Returns the winning side's index, or None for a draw."""
        self.dice = dice
        self.reset()
        self.start()
        while not self.is_over:
            self.turns += 1
            self.turn()
        dice.finish()
        return self.winner

    def reset(self) -> None:
        self.events: list[events.Event] = []
        self.is_over = False
        self.winner: int | None = None
        self.turns = 0
        self.misses = 0
        for fighter in self.fighters:
            fighter.reset()
        self.sides = [side.copy() for side in self.line_up]

    # The opening

    def start(self) -> None:
        self.fill_ring(self.starters())
        self.attacker = self.opening()

    def starters(self) -> list[Fighter]:
        if self.is_tag:
            return [self.send_in(side, replacing=None) for side in self.sides]
        return self.fighters

    def send_in(self, side: list[Fighter], replacing: str | None) -> Fighter:
        fighter = max(side, key=_hp)
        if self.recording:
            self.events.append(events.Entered(fighter.name, replacing))
        return fighter

    def fill_ring(self, fighters: list[Fighter]) -> None:
        """`fighters` are in listed order."""
        self.ring = fighters
        self.foes_by_side: dict[int, list[Fighter]] = {}

    def opening(self) -> Fighter:
        champions = [fighter for fighter in self.ring if self.counts_as_champion(fighter)]
        field = champions or self.ring
        unopposed = len(field) == 1
        champions_only = len(field) < len(self.ring)
        while len(field) > 1:
            rolls = [self.dice.roll(OPENING_DIE) for _ in field]
            if self.recording:
                names = tuple(fighter.name for fighter in field)
                self.events.append(events.OpeningRolled(names, tuple(rolls), champions_only))
            highest = max(rolls)
            field = [fighter for fighter, roll in zip(field, rolls, strict=True) if roll == highest]
        if self.recording:
            self.events.append(events.Opened(field[0].name, unopposed))
        return field[0]

    def counts_as_champion(self, fighter: Fighter) -> bool:
        if self.is_tag:
            return any(member.champion for member in self.sides[fighter.side])
        return fighter.champion

    # A turn

    def turn(self) -> None:
        if self.is_tag:
            self.tag()
        attacker = self.attacker
        target = self.target(attacker)
        self.attempt(attacker, target, self.next_move(attacker, target))

    def tag(self) -> None:
        leaving = self.attacker
        entering = max(self.sides[leaving.side], key=_hp)
        if entering.hp > leaving.hp:
            self.fill_ring([entering if fighter is leaving else fighter for fighter in self.ring])
            self.attacker = entering
            if self.recording:
                self.events.append(events.Tagged(leaving.name, entering.name))

    def target(self, attacker: Fighter) -> Fighter:
        foes = self.foes_by_side.get(attacker.side) or self.find_foes(attacker.side)
        count = len(foes)
        if count == 1:
            return foes[0]
        die = _target_die(count)
        roll = self.dice.roll(die)
        target = foes[(roll - 1) // (die // count)]
        if self.recording:
            self.events.append(events.Targeted(attacker.name, target.name, die, roll, count))
        return target

    def find_foes(self, side: int) -> list[Fighter]:
        self.foes_by_side[side] = [fighter for fighter in self.ring if fighter.side != side]
        return self.foes_by_side[side]

    def next_move(self, attacker: Fighter, target: Fighter) -> PlannedMove:
        return next(attacker.moves_to_come)

    def attempt(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> None:
        if self.check(attacker, target, planned):
            self.damage(attacker, target, planned.damage_die)
        else:
            self.fail(attacker, target, planned.reversal_die)

    def check(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> bool:
        lands = True
        rolls = []
        for threshold in planned.thresholds:
            roll = self.dice.roll(CHECK_DIE)
            rolls.append(roll)
            if roll > threshold:
                lands = False
        if self.recording:
            name, level = planned.move.name, planned.move.level
            self.events.append(
                events.MoveTried(
                    attacker.name, target.name, name, level, tuple(rolls), planned.thresholds
                )
            )
        return lands

    def fail(self, attacker: Fighter, target: Fighter, reversal_die: int) -> None:
        roll = self.dice.roll(DEFENCE_DIE)
        is_reversed = roll <= target.defence
        if self.recording:
            self.events.append(events.Failed(roll, target.defence, is_reversed))
        if is_reversed:
            self.attacker = target
            self.damage(target, attacker, reversal_die)
        else:
            self.miss(attacker, target)

    def miss(self, attacker: Fighter, target: Fighter) -> None:
        self.misses += 1
        if self.misses == MISSES_ALLOWED:
            self.attacker = target
            self.misses = 0
            if self.recording:
                self.events.append(events.MissedThrice(attacker.name, target.name))

    # Damage

    def damage(self, striker: Fighter, victim: Fighter, die: int) -> None:
        hp_before = victim.hp
        self.land(striker, victim, die)
        if victim.hp == 0:
            self.fall(striker, victim, "submission")
        elif self.finisher_is_due(striker, victim):
            self.finisher(striker, victim)
        elif self.pin_is_due(victim, hp_before):
            self.pin(striker, victim)

    def land(self, striker: Fighter, victim: Fighter, die: int) -> int:
        roll = self.dice.roll(die)
        self.misses = 0
        victim.hp = victim.hp - roll if roll < victim.hp else 0
        if self.recording:
            self.events.append(events.Landed(striker.name, victim.name, die, roll, victim.hp))
        return roll

    def finisher_is_due(self, striker: Fighter, victim: Fighter) -> bool:
        if victim.hp > DANGER_HP or striker.finisher_hit:
            return False
        last_band = striker.last_band_tried.get(victim)
        is_new_band = last_band is None or _band(victim.hp) < last_band
        return is_new_band and striker.finisher_tries < FINISHER_TRIES

    def spend_finisher_try(self, striker: Fighter, victim: Fighter) -> None:
        striker.finisher_tries += 1
        striker.last_band_tried[victim] = _band(victim.hp)

    def finisher(self, striker: Fighter, victim: Fighter) -> None:
        self.spend_finisher_try(striker, victim)
        roll = self.dice.roll(FINISHER_DIE)
        if self.recording:
            self.events.append(
                events.FinisherTried(striker.name, victim.name, striker.finisher, roll)
            )
        if roll in FINISHER_HITS:
            striker.finisher_hit = True
            self.damage(striker, victim, FINISHER_DAMAGE_DIE)
        else:
            self.fail(striker, victim, FINISHER_REVERSAL_DIE)

    def pin_is_due(self, victim: Fighter, hp_before: int) -> bool:
        if victim.hp <= DANGER_HP:
            return True
        taken, taken_before = victim.full_hp - victim.hp, victim.full_hp - hp_before
        return taken // PIN_EVERY_HP > taken_before // PIN_EVERY_HP

    def pin(self, striker: Fighter, victim: Fighter) -> None:
        rolls = [self.dice.roll(victim.full_hp)]
        while rolls[-1] > victim.hp and len(rolls) < PIN_COUNT:
            rolls.append(self.dice.roll(victim.full_hp))
        if self.recording:
            self.events.append(
                events.PinTried(striker.name, victim.name, victim.full_hp, victim.hp, tuple(rolls))
            )
        if rolls[-1] > victim.hp:
            self.fall(striker, victim, "pinfall")

    # Falls

    def fall(self, winner: Fighter, loser: Fighter, by: events.FallKind) -> None:
        if self.recording:
            self.events.append(events.Fall(winner.name, loser.name, by))
        if self.elimination:
            self.eliminate(loser)
        if not self.elimination or sum(map(bool, self.sides)) == 1:
            self.is_over, self.winner, self.won_by = True, winner.side, by
            if self.recording:
                self.events.append(events.Won(winner.side))

    def eliminate(self, loser: Fighter) -> None:
        side = self.sides[loser.side]
        side.remove(loser)
        if self.is_tag and side:
            partner = self.send_in(side, replacing=loser.name)
            self.fill_ring([partner if fighter is loser else fighter for fighter in self.ring])
        else:
            self.fill_ring([fighter for fighter in self.ring if fighter is not loser])


@cache
def _target_die(foes: int) -> int:
    return next((sides for sides in TARGET_DICE if sides % foes == 0), foes)


def _band(hp: int) -> int:
    """2 for 21 to 30 HP, 1 for 11 to 20, 0 for 1 to 10."""
    return (hp - 1) // BAND_HP
