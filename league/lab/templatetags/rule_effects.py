"""For the commissioner's pages alone: showing an estimate that isn't ready starts it."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.urls import reverse

from league.lab.rule_effects import effect_of, effect_of_all, worth_of
from league.lab.studies.house.effects import is_lopsided
from legion.engine.house.deck import Card
from roster.seasons.house_rules import IN_THE_RING, HouseRule
from roster.seasons.models import Season

ALL_RULES = "all"

register = template.Library()


@register.inclusion_tag("lab/rule_effect.html")
def rule_effect(season: Season, rule: str) -> dict[str, Any]:
    """Nothing for a rule of the office, which no dice can measure."""
    if rule != ALL_RULES and rule not in IN_THE_RING:
        return {}
    found = effect_of_all(season) if rule == ALL_RULES else effect_of(season, HouseRule(rule))
    return {"found": found, "again": _address(season, rule=str(rule))}


@register.inclusion_tag("lab/card_worth.html")
def card_worth(season: Season, card: Card) -> dict[str, Any]:
    found = worth_of(season, card)
    return {
        "found": found,
        "is_lopsided": any(map(is_lopsided, (found.answer or {}).values())),
        "again": _address(season, card=card.name),
    }


def _address(season: Season, **about: str) -> str:
    return f"{reverse('rule-estimate', args=[season.pk])}?{urlencode(about)}"
