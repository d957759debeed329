"""What a wrestler brings to a match that only house rules look at."""

from dataclasses import dataclass
from enum import StrEnum

from legion.engine.moves import Move

MAIN_LIST = "Main"
MAX_OTHER_LISTS = 2
MAX_LIST_NAME_LENGTH = 30
MAX_CASES = 20


class Alignment(StrEnum):
    FACE = "face"
    HEEL = "heel"
    TWEENER = "tweener"


class Discard(StrEnum):
    """In the order that a handler wants them in unless they say otherwise."""

    FREE_KICK_OUT = "free-kick-out"
    PIN_SAVE = "pin-save"
    SURE_THING = "sure-thing"
    LEAVE_THE_RING = "leave-the-ring"
    DOUBLE_TEAM = "double-team"
    JUICED = "juiced"
    HAIR = "hair"

    @property
    def label(self) -> str:
        odd = {Discard.FREE_KICK_OUT: "Free kick-out", Discard.HAIR: "Hair! Hair!"}
        return odd.get(self, self.value.replace("-", " ").capitalize())


class Fouls(StrEnum):
    """When a wrestler is willing to play a dirty card."""

    ALWAYS = "always"
    UNTIL_WARNED = "until-warned"
    NEVER = "never"


@dataclass(frozen=True, slots=True)
class CardPreferences:
    fouls: Fouls | None = None
    """None: heels always, and others until warned."""
    spare: tuple[str, ...] = ()
    """Cards that are never played, and so are kept for discards. Unknown names are ignored."""
    discards: tuple[Discard, ...] = tuple(Discard)
    """Most wanted first. One that is left out is never used."""


@dataclass(frozen=True, slots=True)
class NamedList:
    name: str
    strategy: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Orders:
    lists: tuple[NamedList, ...] = ()
    """Besides the wrestler's own strategy list, which is called Main."""
    cases: tuple[str, ...] = ()
    """Lines such as `case: HP<=30 FOE>20 use Desperation`."""


@dataclass(frozen=True, slots=True)
class Corner:
    alignment: Alignment = Alignment.TWEENER
    manager: bool = False
    defending: bool = False
    """A title of theirs is at stake."""
    level: int | None = None
    """None: the level that their HP gives in a league that starts on 60."""
    cards: CardPreferences = CardPreferences()
    orders: Orders = Orders()

    @property
    def is_heel(self) -> bool:
        return self.alignment is Alignment.HEEL


PLAIN_CORNER = Corner()
