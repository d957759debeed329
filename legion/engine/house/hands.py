"""Dealing strategy cards, and what playing and discarding them share."""

from legion.engine.bout import Bout
from legion.engine.fighter import Fighter
from legion.engine.house.corner import Alignment, Fouls
from legion.engine.house.deck import Card, Holder, When
from legion.engine.house.events import Dealt, Hurt
from legion.engine.house.marks import Marks
from legion.engine.house.rules import Billing, CardRules
from legion.engine.match_types import MatchType

HAND_SIZES = {
    MatchType.SINGLES: dict(zip(Billing, (0, 1, 2, 3), strict=True)),
    MatchType.TAG: dict(zip(Billing, (0, 2, 4, 4), strict=True)),
}
HAND_WITH_ALL_IN_THE_RING = 1


def is_at_half(fighter: Fighter) -> bool:
    return 2 * fighter.hp <= fighter.full_hp


class Hands(Marks):
    """A side shares a hand, and whoever of them is acting follows their own preferences."""

    def __init__(self, bout: Bout, *, recording: bool = False) -> None:
        super().__init__(bout, recording=recording)
        self.card_rules = self.house.cards or CardRules()

    def start(self) -> None:
        self.undealt: list[Card] = []
        self.hands = [self.deal(side) for side in range(len(self.sides))]
        super().start()

    def hand_size(self, side: int) -> int:
        corners = [fighter.wrestler.corner for fighter in self.sides[side]]
        sizes = HAND_SIZES.get(self.bout.type)
        size = sizes[self.card_rules.billing] if sizes else HAND_WITH_ALL_IN_THE_RING
        size += sizes is not None and any(corner.manager for corner in corners)
        size += not self.is_tag and any(corner.defending for corner in corners)
        return size

    def deal(self, side: int) -> list[Card]:
        """Each card is drawn by a die with a face for every card left, which is the shuffle."""
        deck, given = self.card_rules.deck, self.card_rules.hands
        hand, dice, rolls = [], [], []
        if given is not None:
            hand = [card for name in given[side] for card in deck if card.name == name]
        for _ in range(self.hand_size(side) if given is None else 0):
            self.undealt = self.undealt or [card for card in deck for _ in range(card.copies)]
            place = 0
            if len(self.undealt) > 1:
                dice.append(len(self.undealt))
                rolls.append(self.dice.roll(dice[-1]))
                place = rolls[-1] - 1
            hand.append(self.undealt.pop(place))
        if hand:
            self.note(Dealt(side, tuple(card.name for card in hand), tuple(dice), tuple(rolls)))
        return hand

    def tag(self) -> None:
        leaving = self.attacker
        super().tag()
        self.has_just_tagged = self.attacker is not leaving

    def reset(self) -> None:
        super().reset()
        self.has_just_tagged = False

    def partners(self, fighter: Fighter) -> list[Fighter]:
        return [other for other in self.sides[fighter.side] if other is not fighter]

    def hurt(self, striker: Fighter, victim: Fighter, die: int) -> None:
        roll = self.dice.roll(die)
        victim.hp = max(1, victim.hp - roll)
        self.misses = 0
        self.note(Hurt(striker.name, victim.name, die, roll, victim.hp))

    def would_play(self, fighter: Fighter, card: Card) -> bool:
        """Whether they may play it, and are willing to, if its condition comes true."""
        corner = fighter.wrestler.corner
        may_play = {
            Holder.ANYONE: True,
            Holder.FACES: corner.alignment is Alignment.FACE,
            Holder.HEELS: corner.is_heel,
            Holder.CHAMPIONS: fighter.champion or corner.defending,
            Holder.MANAGED: corner.manager,
        }[card.holder]
        fouls = corner.cards.fouls or (Fouls.ALWAYS if corner.is_heel else Fouls.UNTIL_WARNED)
        holds_back = fouls is Fouls.NEVER or (
            fouls is Fouls.UNTIL_WARNED and self.is_warned(fighter)
        )
        return may_play and not (card.dirty and holds_back) and card.name not in corner.cards.spare

    def is_spare(self, side: int, card: Card) -> bool:
        """Whether nobody on the side can play it any more."""
        has_partners = len(self.sides[side]) > 1
        can_come_true = {
            When.BEFORE_THE_BELL: False,
            When.TAGGING_IN: self.is_tag and has_partners,
            When.WITH_PARTNER: has_partners,
            When.CAUGHT: bool(self.house.referees) and any(c.dirty for c in self.hands[side]),
        }.get(card.when, True)
        return not (can_come_true and any(self.would_play(one, card) for one in self.sides[side]))
