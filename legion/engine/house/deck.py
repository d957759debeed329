"""Strategy cards: the conditions and effects on offer, and the starter deck."""

from dataclasses import dataclass
from enum import StrEnum

MAX_CARDS = 40
MAX_COPIES = 5
MAX_CARD_NAME_LENGTH = 60
CARD_DICE = (4, 6, 8, 10, 12)
BOOST = 2
BOOSTED_CHECKS = (1, 2, 3, 4, 5)
LUCK_DIE = 6
LUCK_NEEDED = (2, 3, 4, 5, 6)
BIG_MOVE_LEVEL = 3


class When(StrEnum):
    """A card's condition."""

    BEFORE_THE_BELL = "before-the-bell"
    TAGGING_IN = "tagging-in"
    WITH_PARTNER = "with-partner"
    HURT = "hurt"
    FOE_HURT = "foe-hurt"
    MISSED_TWICE = "missed-twice"
    BIG_MOVE = "big-move"
    IN_TROUBLE = "in-trouble"
    KICKED_OUT = "kicked-out"
    CAUGHT = "caught"

    @property
    def words(self) -> str:
        return _WHEN_IN_WORDS[self]


_WHEN_IN_WORDS = {
    When.BEFORE_THE_BELL: "Before the bell",
    When.TAGGING_IN: "On tagging in",
    When.WITH_PARTNER: "On your turn, with a partner still in the match",
    When.HURT: "On your turn, at half HP or less",
    When.FOE_HURT: "On your turn, with the foe at half HP or less",
    When.MISSED_TWICE: "On your turn, after two misses in a row",
    When.BIG_MOVE: f"After landing a move of level {BIG_MOVE_LEVEL} or more",
    When.IN_TROUBLE: "After being attacked at half HP or less, if the foe keeps the advantage",
    When.KICKED_OUT: "After kicking out of a pin",
    When.CAUGHT: "When the referee sees your foul",
}
ON_OWN_TURN = (When.TAGGING_IN, When.WITH_PARTNER, When.HURT, When.FOE_HURT, When.MISSED_TWICE)


class Holder(StrEnum):
    """Who may play a card. Anyone may discard it."""

    ANYONE = "anyone"
    FACES = "faces"
    HEELS = "heels"
    CHAMPIONS = "champions"
    MANAGED = "managed"

    @property
    def words(self) -> str:
        return {
            Holder.CHAMPIONS: "Champions and title defenders",
            Holder.MANAGED: "Wrestlers with a manager",
        }.get(self, self.value.capitalize())


class Effect(StrEnum):
    DAMAGE = "damage"
    RECOVER = "recover"
    BOOST = "boost"
    ADVANTAGE = "advantage"
    BLEED = "bleed"
    DAZE = "daze"
    EXCUSE = "excuse"

    @property
    def amounts(self) -> tuple[int, ...]:
        """What a card's `amount` may be. A mark has none."""
        return {
            Effect.DAMAGE: CARD_DICE,
            Effect.RECOVER: CARD_DICE,
            Effect.BOOST: BOOSTED_CHECKS,
            Effect.ADVANTAGE: LUCK_NEEDED,
            Effect.EXCUSE: LUCK_NEEDED,
        }.get(self, ())

    def words(self, amount: int | str) -> str:
        checks = "check" if amount == 1 else f"{amount} checks"
        return {
            Effect.DAMAGE: f"the foe loses d{amount} HP, but never the last",
            Effect.RECOVER: f"you get back d{amount} HP",
            Effect.BOOST: f"+{BOOST} on your next {checks}",
            Effect.ADVANTAGE: f"you take the advantage on {amount} or more on a d{LUCK_DIE}",
            Effect.BLEED: "the foe is bleeding",
            Effect.DAZE: "the foe is dazed",
            Effect.EXCUSE: f"on {amount} or more on a d{LUCK_DIE}, one offence isn't counted",
        }[self]


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    when: When
    effect: Effect
    amount: int = 0
    holder: Holder = Holder.ANYONE
    dirty: bool = False
    """A foul, which a referee may see."""
    copies: int = 1

    @property
    def words(self) -> str:
        who = "" if self.holder is Holder.ANYONE else f"{self.holder.words} only. "
        foul = " It is a foul." if self.dirty else ""
        return f"{who}{self.when.words}: {self.effect.words(self.amount)}.{foul}"


STARTER_DECK = (
    Card("Hot Tag", When.TAGGING_IN, Effect.BOOST, 3, copies=2),
    Card("Heel Double Team", When.WITH_PARTNER, Effect.DAMAGE, 10, Holder.HEELS, True, copies=2),
    Card("Busted Open", When.BIG_MOVE, Effect.BLEED, copies=2),
    Card("Champion's Advantage", When.IN_TROUBLE, Effect.BOOST, 3, Holder.CHAMPIONS, copies=2),
    Card("Attack Before the Bell", When.BEFORE_THE_BELL, Effect.DAMAGE, 6, dirty=True, copies=2),
    Card("Interference", When.IN_TROUBLE, Effect.ADVANTAGE, 5, dirty=True, copies=2),
    Card("Steel Chair", When.FOE_HURT, Effect.DAMAGE, 8, dirty=True, copies=2),
    Card("Low Blow", When.MISSED_TWICE, Effect.DAMAGE, 4, dirty=True, copies=2),
    Card("Plead Innocent", When.CAUGHT, Effect.EXCUSE, 4, copies=2),
    Card("Second Wind", When.HURT, Effect.RECOVER, 6, copies=2),
    Card("Crowd Favourite", When.HURT, Effect.BOOST, 2, Holder.FACES, copies=2),
    Card("Fighting Spirit", When.KICKED_OUT, Effect.BOOST, 2, copies=2),
    Card("Mind Games", When.BEFORE_THE_BELL, Effect.DAZE, copies=2),
)
