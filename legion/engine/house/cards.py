"""Strategy cards: each is played as soon as its condition holds and it would do some good."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from legion.engine.checks import CHECK_DIE
from legion.engine.fighter import Fighter, PlannedMove
from legion.engine.house.deck import BIG_MOVE_LEVEL, BOOST, LUCK_DIE, Card, Effect, When
from legion.engine.house.events import CardPlayed, LuckTried, Recovered
from legion.engine.house.hands import Hands, is_at_half
from legion.engine.house.move_kinds import Mark

_MARKS = {Effect.BLEED: Mark.BLEEDING, Effect.DAZE: Mark.DAZED}


class CardPlay(Hands):
    def reset(self) -> None:
        super().reset()
        self.boosted_checks: Counter[Fighter] = Counter()
        self.landed_big_move = False
        self.kicked_out: set[Fighter] = set()

    # The moments at which a card can be played

    def start(self) -> None:
        super().start()
        for fighter in self.ring.copy():
            early = (c for c in self.hands[fighter.side] if c.when is When.BEFORE_THE_BELL)
            if self.is_wrestling(fighter) and any(self.would_play(fighter, c) for c in early):
                self.play_cards(fighter, self.target(fighter), [When.BEFORE_THE_BELL])

    def attempt(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> None:
        if self.hands[attacker.side]:
            conditions = {
                When.TAGGING_IN: self.has_just_tagged,
                When.WITH_PARTNER: self.partners(attacker),
                When.HURT: is_at_half(attacker),
                When.FOE_HURT: is_at_half(target),
                When.MISSED_TWICE: self.misses == 2,
            }
            self.play_cards(attacker, target, [when for when in conditions if conditions[when]])
        if self.is_wrestling(attacker):
            super().attempt(attacker, target, planned)

    def check(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> bool:
        # A sure thing has no roll, and so uses up no boost.
        if self.boosted_checks[attacker] and planned.thresholds:
            self.boosted_checks[attacker] -= 1
            boosted = tuple(min(CHECK_DIE, highest + BOOST) for highest in planned.thresholds)
            planned = replace(planned, thresholds=boosted)
        lands = super().check(attacker, target, planned)
        self.landed_big_move = lands and planned.move.level >= BIG_MOVE_LEVEL
        return lands

    def pin(self, striker: Fighter, victim: Fighter) -> None:
        super().pin(striker, victim)
        self.kicked_out.add(victim)

    def end_turn(self, attacker: Fighter, target: Fighter) -> None:
        super().end_turn(attacker, target)
        is_in_trouble = self.attacker is attacker and is_at_half(target)
        for fighter, foe, own_condition, holds in (
            (attacker, target, When.BIG_MOVE, self.landed_big_move),
            (target, attacker, When.IN_TROUBLE, is_in_trouble),
        ):
            conditions = {own_condition: holds, When.KICKED_OUT: fighter in self.kicked_out}
            self.play_cards(fighter, foe, [when for when in conditions if conditions[when]])
        self.landed_big_move = False
        self.kicked_out.clear()

    def caught(self, offender: Fighter, victim: Fighter) -> None:
        self.play_cards(offender, victim, [When.CAUGHT])

    # Playing

    def play_cards(self, fighter: Fighter, foe: Fighter, conditions: Collection[When]) -> None:
        """In the order that they were dealt."""
        hand = self.hands[fighter.side]
        while conditions and self.is_wrestling(fighter, foe):
            due = (c for c in hand if c.when in conditions and self.would_play(fighter, c))
            card = next((card for card in due if self.does_good(fighter, foe, card)), None)
            if card is None:
                return
            hand.remove(card)
            self.note(CardPlayed(fighter.name, foe.name, card.name, card.effect.value, card.amount))
            self.take_effect(fighter, foe, card)
            if card.dirty:
                self.foul(fighter, foe)

    def does_good(self, fighter: Fighter, foe: Fighter, card: Card) -> bool:
        match card.effect:
            case Effect.DAMAGE:
                return foe.hp > 1
            case Effect.RECOVER:
                return fighter.hp < fighter.full_hp
            case Effect.BOOST:
                return True
            case Effect.ADVANTAGE:
                return self.attacker is not fighter
            case Effect.BLEED | Effect.DAZE:
                return _MARKS[card.effect] not in self.marks[foe]
            case Effect.EXCUSE:
                return (
                    self.is_warned(fighter)
                    if card.when is When.CAUGHT
                    else bool(self.house.referees)
                )

    def take_effect(self, fighter: Fighter, foe: Fighter, card: Card) -> None:
        match card.effect:
            case Effect.DAMAGE:
                self.hurt(fighter, foe, card.amount)
            case Effect.RECOVER:
                roll = self.dice.roll(card.amount)
                fighter.hp = min(fighter.full_hp, fighter.hp + roll)
                self.note(Recovered(fighter.name, card.amount, roll, fighter.hp))
            case Effect.BOOST:
                self.boosted_checks[fighter] += card.amount
            case Effect.ADVANTAGE:
                if self.is_lucky(fighter, card):
                    self.attacker, self.misses = fighter, 0
            case Effect.BLEED | Effect.DAZE:
                self.mark(foe, _MARKS[card.effect], by=fighter)
            case Effect.EXCUSE:
                if self.is_lucky(fighter, card):
                    self.excuse(fighter)

    def is_lucky(self, fighter: Fighter, card: Card) -> bool:
        roll = self.dice.roll(LUCK_DIE)
        self.note(LuckTried(fighter.name, card.effect.value, roll, card.amount))
        return roll >= card.amount
