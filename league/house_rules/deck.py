"""Changing a season's deck of strategy cards. A card is known by its name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from league.house_rules.actions import require_open_ring, rules_address
from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.text import checked_name
from legion.engine.house.deck import MAX_CARD_NAME_LENGTH, STARTER_DECK, Card
from legion.engine.house.house_json import deck_to_json
from legion.engine.house.legality import deck_problems
from matches.signals import terms_changed
from roster.accounts.models import Handler
from roster.seasons.house_rules import deck_of
from roster.seasons.models import Season


def deck_with(season: Season, card: Card, replacing: str = "") -> list[Card]:
    """The deck as `save_card` would leave it, or the refusal that it would give."""
    card = replace(card, name=checked_name(card.name, "The name", limit=MAX_CARD_NAME_LENGTH))
    deck = deck_of(season)
    if replacing:
        _require_in(deck, replacing)
        return _checked([card if old.name == replacing else old for old in deck])
    return _checked([*deck, card])


@action
def save_card(*, actor: Handler, season: Season, card: Card, replacing: str = "") -> None:
    require_open_ring(actor, season, "The deck")
    _store(actor, season, deck_with(season, card, replacing))


@action
def set_copies(*, actor: Handler, season: Season, copies: Mapping[str, int]) -> None:
    """No copies removes a card. One that is left out stays as it is."""
    require_open_ring(actor, season, "The deck")
    deck = deck_of(season)
    for name in copies:
        _require_in(deck, name)
    counted = (replace(card, copies=copies.get(card.name, card.copies)) for card in deck)
    _store(actor, season, _checked([card for card in counted if card.copies]))


@action
def restore_starter_deck(*, actor: Handler, season: Season) -> None:
    require_open_ring(actor, season, "The deck")
    _store(actor, season, STARTER_DECK)


def _require_in(deck: Sequence[Card], name: str) -> None:
    if all(card.name != name for card in deck):
        raise Refusal(f"“{name}” is no longer in the deck.")


def _checked(deck: list[Card]) -> list[Card]:
    if problems := list(deck_problems(deck)):
        raise Refusal(*problems)
    return deck


def _store(actor: Handler, season: Season, deck: Sequence[Card]) -> None:
    before = deck_of(season)
    if before == tuple(deck):
        return
    season.deck = deck_to_json(deck)
    season.save(update_fields=["deck"])
    said = "; ".join(_differences(before, deck)) or "put it in another order"
    record(actor, f"changed the deck of {season}: {said}", link=rules_address(season))
    terms_changed.send()


def _differences(before: Sequence[Card], after: Sequence[Card]) -> Iterator[str]:
    """Each card in full, so that one removed by mistake can be built again from the log."""
    old, new = ({replace(card, copies=1): card.copies for card in deck} for deck in (before, after))
    for card in old:
        if card not in new:
            yield f"removed “{card.name}” ({card.words})"
    for card, copies in new.items():
        if card not in old:
            yield f"added {copies} of “{card.name}” ({card.words})"
        elif copies != old[card]:
            yield f"copies of “{card.name}” from {old[card]} to {copies}"
