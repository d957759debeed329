"""The house rules that a bout is rolled under."""

from dataclasses import dataclass
from enum import StrEnum

from legion.engine.house.deck import STARTER_DECK, Card

MAX_REFEREES = 20
MIN_TIME_LIMIT, MAX_TIME_LIMIT = 5, 10_000


class Billing(StrEnum):
    """A match's place on the card, which sets how many cards are dealt."""

    OPENER = "opener"
    MID_CARD = "mid-card"
    SPECIAL_EVENT = "special-event"
    MAIN_EVENT = "main-event"

    @property
    def label(self) -> str:
        return self.value.replace("-event", " event")


@dataclass(frozen=True, slots=True)
class CardRules:
    deck: tuple[Card, ...] = STARTER_DECK
    billing: Billing = Billing.MID_CARD
    feud: bool = False
    hands: tuple[tuple[str, ...], ...] | None = None
    """Each side's cards by name, in place of the deal: for finding out what a card is worth."""


class Strictness(StrEnum):
    LOOSE = "loose"
    FAIR = "fair"
    STRICT = "strict"

    @property
    def sees_up_to(self) -> int:
        """On a d10."""
        return {Strictness.LOOSE: 3, Strictness.FAIR: 5, Strictness.STRICT: 8}[self]


@dataclass(frozen=True, slots=True)
class Referee:
    name: str
    strictness: Strictness


STARTER_REFEREES = (
    Referee("Dozy McBlink", Strictness.LOOSE),
    Referee("Even Steven", Strictness.FAIR),
    Referee("Eagle-Eye Bylaw", Strictness.STRICT),
)


@dataclass(frozen=True, slots=True)
class HouseRules:
    """False if none is on."""

    cards: CardRules | None = None
    orders: bool = False
    referees: tuple[Referee, ...] = ()
    """The pool that the match's referee is drawn from."""
    time_limit: int | None = None
    """In turns."""
    stamina: bool = False
    conditions: bool = False
    arena: bool = False

    def __bool__(self) -> bool:
        return self != NO_HOUSE_RULES


NO_HOUSE_RULES = HouseRules()
