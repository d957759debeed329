"""What house rules put round a transcript: the referee, the hands, marks and the arena."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from legion.engine.house import events
from legion.engine.house.arena import POINTS_FOR_STRENGTH, Tag
from legion.engine.house.corner import Discard
from legion.engine.house.deck import Card
from legion.engine.house.move_kinds import Mark
from legion.engine.house.wording import arena_in_words, house_line, rules_in_force
from legion.engine.phrases import join_names
from legion.engine.transcript import Transcript

_MARKS = {
    Mark.DAZED: "Dazed",
    Mark.ARM: "Worked arm",
    Mark.LEG: "Worked leg",
    Mark.BLEEDING: "Bleeding",
}
_PLACES = {
    Tag.CHEERS: "The crowd",
    Tag.BOOS: "The crowd",
    Tag.ROPES: "The ropes",
    Tag.RINGSIDE: "Ringside",
}


@dataclass
class Sign:
    """Something that holds once `start` of the page's lines are read, and until `stop` are."""

    text: str
    start: int
    stop: int | None = None
    strength: int = 0

    @property
    def pips(self) -> str:
        return ("●" * self.strength).ljust(len(POINTS_FOR_STRENGTH), "○")

    @property
    def is_on_the_page(self) -> bool:
        return self.stop is None or self.stop > 0


@dataclass
class HeldCard:
    card: Card
    fate: Sign | None = None


@dataclass(frozen=True)
class Hand:
    names: str
    colour: str
    cards: list[HeldCard]


class Ringside:
    """As things stand over the lines from `start` up to `stop`."""

    def __init__(self, transcript: Transcript, colours: Mapping[str, str], start: int, stop: int):
        self._bout, self._colours = transcript.bout, colours
        house = self._bout.rules.house
        self.rules = rules_in_force(house)
        self.referee: events.RefereeDrawn | None = None
        self.hands: list[Hand] = []
        self._deck = {card.name: card for card in house.cards.deck} if house.cards else {}
        self._hand_of: dict[str, Hand] = {}
        self._signs: dict[str, list[Sign]] = defaultdict(list)
        places = _PLACES.values() if house.arena else ()
        self._arena = {place: [Sign("Nothing yet", -start)] for place in places}
        for read, event in _house_events(transcript):
            if read <= stop:
                self._follow(event, read - start)

    @property
    def arena(self) -> dict[str, list[Sign]]:
        return {place: _on_the_page(signs) for place, signs in self._arena.items()}

    def signs_on(self, wrestler: str) -> list[Sign]:
        return _on_the_page(self._signs[wrestler])

    def _follow(self, event: events.HouseEvent, read: int) -> None:
        match event:
            case events.RefereeDrawn():
                self.referee = event
            case events.Dealt(side, cards):
                names = [wrestler.name for wrestler in self._bout.sides[side]]
                held = [HeldCard(self._deck[name]) for name in cards]
                self.hands.append(Hand(join_names(names), self._colours[names[0]], held))
                self._hand_of |= dict.fromkeys(names, self.hands[-1])
            case events.CardPlayed(wrestler, card=card):
                self._spend(wrestler, card, Sign("Played", read))
            case events.Discarded(wrestler, card=card, use=use):
                self._spend(wrestler, card, Sign(f"Discarded: {Discard(use).label}", read))
            case events.Warned(wrestler):
                if all(sign.text != "Warned" for sign in self._signs[wrestler]):
                    self._signs[wrestler].append(Sign("Warned", read))
            case events.Marked(wrestler, mark=mark):
                self._signs[wrestler].append(Sign(_MARKS[Mark(mark)], read))
            case events.SaveTried(wrestler, mark, saved=True):
                newest_first = reversed(self._signs[wrestler])
                next(sign for sign in newest_first if sign.text == _MARKS[Mark(mark)]).stop = read
            case events.ArenaChanged(tag, strength):
                signs = self._arena[_PLACES[Tag(tag)]]
                signs[-1].stop = read
                signs.append(Sign(arena_in_words(event), read, strength=strength))

    def _spend(self, wrestler: str, name: str, fate: Sign) -> None:
        cards = self._hand_of[wrestler].cards
        next(held for held in cards if held.card.name == name and not held.fate).fate = fate


def _on_the_page(signs: list[Sign]) -> list[Sign]:
    return [sign for sign in signs if sign.is_on_the_page]


def _house_events(transcript: Transcript) -> Iterator[tuple[int, events.HouseEvent]]:
    """Each with the number of its line, from 1. A stamina die may have no line of its own."""
    lines = enumerate(transcript.lines, start=1)
    for event in transcript.result.events:
        if isinstance(event, events.HouseEvent) and not isinstance(event, events.Exerted):
            wanted = house_line(event, transcript.bout)
            yield next(number for number, line in lines if line == wanted), event
