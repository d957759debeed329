"""The commissioner's changes to a season's house rules and deck. A card is known by its name."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.urls import reverse

from league.seasons.settings import lock_reached
from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_name
from legion.engine.house.deck import MAX_CARD_NAME_LENGTH, STARTER_DECK, Card
from legion.engine.house.house_json import deck_to_json, referees_to_json
from legion.engine.house.legality import deck_problems, referee_problems
from legion.engine.house.rules import Referee
from legion.engine.legality import MAX_NAME_LENGTH
from legion.engine.phrases import join_names
from matches.shows.house_rules import try_out_rules
from matches.shows.models import Show
from matches.shows.schedule import add_special
from matches.signals import terms_changed
from roster.accounts.models import Handler
from roster.permissions import require_commissioner
from roster.seasons.house_rules import FIGURES, HOUSE_SETTINGS, SWITCHES, deck_of, referees_of
from roster.seasons.models import Season
from roster.seasons.setting_types import Lock
from roster.signals import season_changed
from roster.teams.actions import require_commissioner_during
from roster.wrestlers.models import Wrestler


def rules_address(season: Season) -> str:
    return f"{reverse('rules')}?season={season.pk}#house"


def ring_is_locked(season: Season) -> bool:
    """Staff's secret, like every lock."""
    return lock_reached(season) >= Lock.WEEKLY_SHOW


def require_open_ring(actor: Handler, season: Season, what: str) -> None:
    require_commissioner_during(actor, season)
    if ring_is_locked(season):
        raise Refusal(f"{what} can't change now: {season} has rolled a weekly show.")


@action
def change_house_rules(*, actor: Handler, season: Season, **settings: Any) -> None:
    """`settings` are among `HOUSE_SETTINGS`. Those that are left out stay as they are."""
    require_commissioner_during(actor, season)
    if unknown := settings.keys() - HOUSE_SETTINGS.keys():
        raise TypeError(f"Not house rules: {', '.join(sorted(unknown))}")
    changes = {name: new for name, new in settings.items() if new != getattr(season, name)}
    if not changes:
        return
    if any(HOUSE_SETTINGS[name].lock is Lock.WEEKLY_SHOW for name in changes):
        require_open_ring(actor, season, "The rules in the ring")
    for name, value in changes.items():
        if problem := HOUSE_SETTINGS[name].problem_with(value):
            raise Refusal(problem, field=name)

    said = "; ".join(_in_words(season, changes))
    for name, value in changes.items():
        setattr(season, name, value)
    season.save(update_fields=list(changes))
    link = rules_address(season)
    record(actor, f"changed the house rules of {season}: {said}", link=link)
    if any(name in SWITCHES for name in changes):
        handlers = Handler.objects.filter(wrestlers__in=Wrestler.objects.active())
        notify(
            handlers.exclude(pk=actor.pk), f"The house rules of {season} have changed", link=link
        )
    season_changed.send(season)


def _in_words(season: Season, changes: Mapping[str, Any]) -> list[str]:
    said = []
    for is_on, way in ((True, "on"), (False, "off")):
        rules = [rule for name, rule in SWITCHES.items() if changes.get(name) is is_on]
        if rules:
            said.append(f"turned {way} {join_names([rule.label.lower() for rule in rules])}")
    for name, figure in FIGURES.items():
        if name in changes:
            old, new = map(figure.in_words, (getattr(season, name), changes[name]))
            said.append(f"{figure.label.lower()} from {old} to {new}")
    return said


@action
def set_referees(*, actor: Handler, season: Season, referees: Sequence[Referee]) -> None:
    require_open_ring(actor, season, "The referees")
    pool = tuple(
        Referee(checked_name(one.name, "A referee's name", limit=MAX_NAME_LENGTH), one.strictness)
        for one in referees
    )
    if not pool:
        raise Refusal("The pool needs a referee. To do without them, turn the rule off.")
    if problems := list(referee_problems(pool)):
        raise Refusal(*problems)
    if pool == referees_of(season):
        return
    season.referees = referees_to_json(pool)
    season.save(update_fields=["referees"])
    names = join_names([f"{one.name} ({one.strictness})" for one in pool])
    record(actor, f"set the referees of {season} to {names}", link=rules_address(season))
    terms_changed.send()


@action
def add_try_out(*, actor: Handler, season: Season, title: str, rules: Collection[str]) -> Show:
    """An extra show that uses ring rules which the season leaves off."""
    require_commissioner(actor)
    if not rules:
        raise Refusal("Choose at least one rule to try out.", field="rules")
    show = add_special(actor=actor, season=season, title=title)
    try_out_rules(actor=actor, show=show, rules=rules)
    return show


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
