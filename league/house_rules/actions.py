"""The commissioner's changes to a season's house rules. The deck has a module of its own."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.urls import reverse

from league.seasons.settings import MAX_WEEKS, RING_SETTINGS, locked_settings
from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import checked_name
from legion.engine.house.house_json import referees_to_json
from legion.engine.house.legality import referee_problems
from legion.engine.house.rules import MIN_TIME_LIMIT, Referee
from legion.engine.legality import MAX_NAME_LENGTH
from legion.engine.phrases import join_names
from matches.shows.house_rules import try_out_rules
from matches.shows.models import Show
from matches.shows.schedule import add_special
from roster.accounts.models import Handler
from roster.permissions import require_commissioner
from roster.seasons.house_rules import HouseRule, referees_of
from roster.seasons.models import Season
from roster.teams.actions import require_open
from roster.wrestlers.models import Wrestler

SWITCHES = {rule.column: rule for rule in HouseRule}
FIGURES = {
    "time_limit": "The time limit",
    "last_trade_week": "The trade deadline",
    "bid_budget": "The budget for bids",
}
LIMITS = {
    "time_limit": (MIN_TIME_LIMIT, 500),
    "last_trade_week": (1, MAX_WEEKS),
    "bid_budget": (1, 1_000_000),
}


def rules_address(season: Season) -> str:
    return f"{reverse('rules')}?season={season.pk}#house"


def ring_is_locked(season: Season) -> bool:
    """Staff's secret, like every lock."""
    return set(RING_SETTINGS) <= set(locked_settings(season))


def require_open_ring(actor: Handler, season: Season, what: str) -> None:
    require_commissioner(actor)
    require_open(season)
    if ring_is_locked(season):
        raise Refusal(f"{what} can't change now: {season} has rolled a weekly show.")


@action
def change_house_rules(*, actor: Handler, season: Season, **settings: Any) -> None:
    """`settings` are among `SWITCHES` and `FIGURES`. Those that are left out stay as they are."""
    require_commissioner(actor)
    require_open(season)
    if unknown := settings.keys() - SWITCHES.keys() - FIGURES.keys():
        raise TypeError(f"Not house rules: {', '.join(sorted(unknown))}")
    changes = {name: new for name, new in settings.items() if new != getattr(season, name)}
    if not changes:
        return
    if changes.keys() & set(RING_SETTINGS):
        require_open_ring(actor, season, "The rules in the ring")
    for name, value in changes.items():
        if problem := _problem_with(name, value):
            raise Refusal(problem, field=name)

    said = "; ".join(_in_words(season, changes))
    for name, value in changes.items():
        setattr(season, name, value)
    season.save(update_fields=list(changes))
    link = rules_address(season)
    record(actor, f"changed the house rules of {season}: {said}", link=link)
    if any(name in SWITCHES for name in changes):
        handlers = Handler.objects.filter(wrestlers__in=Wrestler.objects.bookable())
        notify(
            handlers.exclude(pk=actor.pk), f"The house rules of {season} have changed", link=link
        )


def _problem_with(name: str, value: object) -> str | None:
    if name in SWITCHES:
        return None if isinstance(value, bool) else f"“{SWITCHES[name].label}” must be on or off."
    least, most = LIMITS[name]
    if (name == "time_limit" and value is None) or (type(value) is int and least <= value <= most):
        return None
    return f"{FIGURES[name]} must be from {least} to {most:,}."


def _in_words(season: Season, changes: Mapping[str, Any]) -> list[str]:
    said = []
    for is_on, way in ((True, "on"), (False, "off")):
        rules = [rule for name, rule in SWITCHES.items() if changes.get(name) is is_on]
        if rules:
            said.append(f"turned {way} {join_names([rule.label.lower() for rule in rules])}")
    for name, label in FIGURES.items():
        if name in changes:
            old, new = getattr(season, name) or "none", changes[name] or "none"
            said.append(f"{label.lower()} from {old} to {new}")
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


@action
def add_try_out(*, actor: Handler, season: Season, title: str, rules: Collection[str]) -> Show:
    """An extra show that uses ring rules which the season leaves off."""
    require_commissioner(actor)
    if not rules:
        raise Refusal("Choose at least one rule to try out.", field="rules")
    show = add_special(actor=actor, season=season, title=title)
    try_out_rules(actor=actor, show=show, rules=rules)
    return show
