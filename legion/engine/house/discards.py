"""Giving a strategy card up for one of the seven things that any card can buy."""

from dataclasses import replace

from legion.engine.events import FallKind
from legion.engine.fighter import Fighter, PlannedMove
from legion.engine.house.corner import Discard
from legion.engine.house.events import Discarded, PinSaveTried
from legion.engine.house.hands import Hands, is_at_half
from legion.engine.house.move_kinds import Mark, is_hold
from legion.engine.match import DANGER_HP, MISSES_ALLOWED
from legion.engine.match_types import MatchType
from legion.engine.moves import MOVE_LEVELS

PIN_SAVE_DIE = 6
PIN_SAVES_FROM = 4
DOUBLE_TEAM_DIE = 6
HAIR_DIE = MOVE_LEVELS[1].damage_die
LAST_DITCH = (Discard.FREE_KICK_OUT, Discard.PIN_SAVE)
"""The fall is lost otherwise, so these take any card. The rest take only a spare one."""

IN_WORDS = {
    Discard.FREE_KICK_OUT: (
        f"Singles, once a match, on {DANGER_HP} HP or less: a three count becomes a kick-out."
    ),
    Discard.PIN_SAVE: (
        f"Tag matches: a partner breaks up a three count on {PIN_SAVES_FROM} or more on a "
        f"d{PIN_SAVE_DIE}."
    ),
    Discard.SURE_THING: "After two misses in a row, your next move lands with no roll.",
    Discard.LEAVE_THE_RING: "You escape a finisher that is due, and the foe's try is spent.",
    Discard.DOUBLE_TEAM: f"Tag matches: on tagging in, the foe loses d{DOUBLE_TEAM_DIE} HP.",
    Discard.JUICED: "Feud matches, with the foe at half HP or less: the foe is bleeding.",
    Discard.HAIR: f"Heels: a hold that has landed on you does only d{HAIR_DIE} damage.",
}


class Discards(Hands):
    def reset(self) -> None:
        super().reset()
        self.used: list[set[Discard]] = [set() for _ in self.sides]
        self.is_in_a_hold = False

    # Paying

    def is_open_to(self, fighter: Fighter, use: Discard) -> bool:
        has_partner = self.is_tag and len(self.sides[fighter.side]) > 1
        is_singles = self.bout.type is MatchType.SINGLES
        return use in fighter.wrestler.corner.cards.discards and {
            Discard.FREE_KICK_OUT: is_singles and use not in self.used[fighter.side],
            Discard.PIN_SAVE: has_partner,
            Discard.DOUBLE_TEAM: has_partner,
            Discard.JUICED: self.card_rules.feud,
            Discard.HAIR: fighter.wrestler.corner.is_heel,
        }.get(use, True)

    def card_for(self, fighter: Fighter, use: Discard) -> int | None:
        """The place in the hand of the card to give up, if the wrestler would give one up."""
        hand = self.hands[fighter.side]
        if not hand or not self.is_open_to(fighter, use):
            return None
        spare = [place for place, card in enumerate(hand) if self.is_spare(fighter.side, card)]
        if use in LAST_DITCH:
            return spare[0] if spare else 0
        # A spare card is kept back for each discard that is wanted more and hasn't been had yet.
        wanted = fighter.wrestler.corner.cards.discards
        still_wanted = set(wanted[: wanted.index(use)]) - self.used[fighter.side]
        kept_back = sum(self.is_open_to(fighter, other) for other in still_wanted)
        return spare[0] if len(spare) > kept_back else None

    def discard(self, fighter: Fighter, foe: Fighter, use: Discard) -> bool:
        place = self.card_for(fighter, use)
        if place is None:
            return False
        card = self.hands[fighter.side].pop(place)
        self.used[fighter.side].add(use)
        self.note(Discarded(fighter.name, foe.name, card.name, use.value))
        return True

    # On the attack

    def attempt(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> None:
        if self.hands[attacker.side]:
            if self.has_just_tagged and target.hp > 1:
                self.double_team(attacker, target)
            if is_at_half(target) and Mark.BLEEDING not in self.marks[target]:
                self.juice(attacker, target)
            if self.misses == MISSES_ALLOWED - 1 and self.discard(
                attacker, target, Discard.SURE_THING
            ):
                planned = replace(planned, thresholds=())
        super().attempt(attacker, target, planned)

    def double_team(self, attacker: Fighter, target: Fighter) -> None:
        if self.discard(attacker, target, Discard.DOUBLE_TEAM):
            self.hurt(attacker, target, DOUBLE_TEAM_DIE)

    def juice(self, attacker: Fighter, target: Fighter) -> None:
        if self.discard(attacker, target, Discard.JUICED):
            self.mark(target, Mark.BLEEDING, by=attacker)

    # In defence

    def check(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> bool:
        lands = super().check(attacker, target, planned)
        self.is_in_a_hold = lands and planned.damage_die > HAIR_DIE and is_hold(planned.move.name)
        return lands

    def land(self, striker: Fighter, victim: Fighter, die: int) -> int:
        cries_hair = self.is_in_a_hold and self.card_for(victim, Discard.HAIR) is not None
        self.is_in_a_hold = False
        roll = super().land(striker, victim, HAIR_DIE if cries_hair else die)
        if cries_hair:
            self.discard(victim, striker, Discard.HAIR)
        return roll

    def finisher(self, striker: Fighter, victim: Fighter) -> None:
        if self.discard(victim, striker, Discard.LEAVE_THE_RING):
            self.spend_finisher_try(striker, victim)
        else:
            super().finisher(striker, victim)

    def fall(self, winner: Fighter, loser: Fighter, by: FallKind) -> None:
        if by != "pinfall" or not self.escapes_the_count(loser, winner):
            super().fall(winner, loser, by)

    def escapes_the_count(self, pinned: Fighter, foe: Fighter) -> bool:
        # At any HP, this alone would move a match between veterans past 60-40.
        if pinned.hp <= DANGER_HP and self.discard(pinned, foe, Discard.FREE_KICK_OUT):
            return True
        if not self.discard(pinned, foe, Discard.PIN_SAVE):
            return False
        roll = self.dice.roll(PIN_SAVE_DIE)
        partner = max(self.partners(pinned), key=lambda one: one.hp)
        self.note(PinSaveTried(pinned.name, partner.name, roll, roll >= PIN_SAVES_FROM))
        return roll >= PIN_SAVES_FROM
