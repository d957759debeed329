"""What makes house rules, and a wrestler's standing orders, legal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from legion.engine.errors import RuleError
from legion.engine.house.cases import list_key, read_case
from legion.engine.house.corner import (
    MAIN_LIST,
    MAX_CASES,
    MAX_LIST_NAME_LENGTH,
    MAX_OTHER_LISTS,
    PLAIN_CORNER,
    CardPreferences,
    NamedList,
    Orders,
)
from legion.engine.house.deck import (
    MAX_CARD_NAME_LENGTH,
    MAX_CARDS,
    MAX_COPIES,
    ON_OWN_TURN,
    Card,
    Effect,
    When,
)
from legion.engine.house.rules import (
    MAX_REFEREES,
    MAX_TIME_LIMIT,
    MIN_TIME_LIMIT,
    CardRules,
    HouseRules,
    Referee,
)
from legion.engine.json_reader import quote
from legion.engine.legality import MAX_NAME_LENGTH, Finding, name_problem, strategy_problems
from legion.engine.moves import Move
from legion.engine.progression import TOP_LEVEL
from legion.engine.wrestler import Wrestler

MAX_HAND = 10


def house_problems(house: HouseRules, sides: int) -> Iterator[str]:
    if house.cards:
        yield from deck_problems(house.cards.deck)
        yield from _hand_problems(house.cards, sides)
    yield from referee_problems(house.referees)
    if house.time_limit is not None and not MIN_TIME_LIMIT <= house.time_limit <= MAX_TIME_LIMIT:
        yield f"A time limit must be from {MIN_TIME_LIMIT} to {MAX_TIME_LIMIT:,} turns."


def deck_problems(deck: Sequence[Card]) -> Iterator[str]:
    if not 1 <= len(deck) <= MAX_CARDS:
        yield f"The deck has {len(deck):,} different cards; it needs 1 to {MAX_CARDS}."
    yield from _naming_problems((card.name for card in deck), "card", MAX_CARD_NAME_LENGTH)
    for card in deck:
        yield from (f"The card {quote(card.name)} {problem}" for problem in _card_problems(card))


def _card_problems(card: Card) -> Iterator[str]:
    if not 1 <= card.copies <= MAX_COPIES:
        yield f"has {card.copies:,} copies; it can have 1 to {MAX_COPIES}."
    if amounts := card.effect.amounts:
        if card.amount not in amounts:
            yield f"needs one of these amounts: {', '.join(map(str, amounts))}."
    elif card.amount:
        yield f"has an amount, but the effect {card.effect} takes none."
    if card.effect is Effect.ADVANTAGE and card.when in ON_OWN_TURN:
        yield "would do nothing: on your own turn you have the advantage already."
    if card.effect is Effect.RECOVER and card.when is When.BEFORE_THE_BELL:
        yield "would do nothing: everyone starts on full HP."
    if card.dirty and card.when is When.CAUGHT:
        yield "is played under the referee's eye, so it can't be a foul."


def _hand_problems(cards: CardRules, sides: int) -> Iterator[str]:
    if cards.hands is None:
        return
    if len(cards.hands) != sides:
        yield f"There must be a hand for each of the {sides} sides, not {len(cards.hands)}."
    if any(len(hand) > MAX_HAND for hand in cards.hands):
        yield f"A hand can have {MAX_HAND} cards at most."
    held = {name for hand in cards.hands for name in hand}
    for name in sorted(held - {card.name for card in cards.deck}):
        yield f"A hand has the card {quote(name)}, which isn't in the deck."


def referee_problems(referees: Sequence[Referee]) -> Iterator[str]:
    if len(referees) > MAX_REFEREES:
        yield f"There are {len(referees):,} referees; the limit is {MAX_REFEREES}."
    yield from _naming_problems((referee.name for referee in referees), "referee", MAX_NAME_LENGTH)


def _naming_problems(names: Iterable[str], what: str, limit: int) -> Iterator[str]:
    seen = set()
    for name in names:
        if len(name) > limit:
            yield f"A {what}'s name is {len(name):,} characters long; the limit is {limit}."
        elif problem := name_problem(name, f"A {what}'s name"):
            yield problem
        elif list_key(name) in seen:
            yield f"Two {what}s are called {quote(name)}."
        seen.add(list_key(name))


def corner_problems(wrestler: Wrestler) -> Iterator[Finding]:
    corner = wrestler.corner
    if corner == PLAIN_CORNER:
        return
    if corner.level is not None and not 1 <= corner.level <= TOP_LEVEL:
        yield Finding("level", f"The level is {corner.level}; it must be from 1 to {TOP_LEVEL}.")
    yield from preference_problems(corner.cards)
    yield from orders_problems(corner.orders, wrestler.strategy)


def preference_problems(preferences: CardPreferences) -> Iterator[Finding]:
    if len(preferences.spare) > MAX_CARDS:
        yield Finding("spare", f"{MAX_CARDS} cards at most can be kept for discards.")
    for problem in _naming_problems(preferences.spare, "spare card", MAX_CARD_NAME_LENGTH):
        yield Finding("spare", problem)
    for discard, times in Counter(preferences.discards).items():
        if times > 1:
            yield Finding("discards", f"{discard.label} is listed {times} times.")


def orders_problems(orders: Orders, main: Sequence[Move]) -> Iterator[Finding]:
    """A finding's `part` is "lists" or "cases", and its `entry` the index there."""
    if len(orders.lists) > MAX_OTHER_LISTS:
        yield Finding("lists", f"A wrestler can keep {MAX_OTHER_LISTS + 1} lists at most.")
    names = [MAIN_LIST, *(other.name for other in orders.lists)]
    for problem in _naming_problems(names, "list", MAX_LIST_NAME_LENGTH):
        yield Finding("lists", problem)
    for index, other in enumerate(orders.lists):
        for problem in _list_problems(other, main):
            yield Finding("lists", f"The list {quote(other.name)}: {problem}", index)
    if len(orders.cases) > MAX_CASES:
        yield Finding("cases", f"There are {len(orders.cases):,} lines; the limit is {MAX_CASES}.")
        return
    for index, line in enumerate(orders.cases):
        try:
            read_case(line, names)
        except RuleError as error:
            yield Finding("cases", f"Line {index + 1} of the orders: {error}", index)


def _list_problems(other: NamedList, main: Sequence[Move]) -> Iterator[str]:
    strange = [move for move in dict.fromkeys(other.strategy) if move not in main]
    missing = [move for move in dict.fromkeys(main) if move not in other.strategy]
    if strange:
        yield f"{quote(strange[0].name)} at level {strange[0].level} isn't on the main list."
    elif missing:
        yield f"It must use every move, and lacks {', '.join(move.name for move in missing)}."
    else:
        yield from (finding.message for finding in strategy_problems(other.strategy))
