"""The estimates beside the house rules' switches. Each fetches itself again until it is ready."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.lab.rule_effects import effect_of, effect_of_all, worth_of
from league.lab.studies.house.effects import is_lopsided
from legion.engine.house.deck import Card
from roster.house_rules import IN_THE_RING, HouseRule, deck_of
from roster.models import Season
from roster.pages.gates import HandlerRequest, commissioner_only

ALL_RULES = "all"


def effect_context(season: Season, rule: str) -> dict[str, Any]:
    """Nothing for a rule of the office, which no dice can measure."""
    if rule != ALL_RULES and rule not in IN_THE_RING:
        return {}
    found = effect_of_all(season) if rule == ALL_RULES else effect_of(season, HouseRule(rule))
    return {"found": found, "again": _address(season, rule=str(rule))}


def worth_context(season: Season, card: Card) -> dict[str, Any]:
    found = worth_of(season, card)
    return {
        "found": found,
        "is_lopsided": any(map(is_lopsided, (found.answer or {}).values())),
        "again": _address(season, card=card.name),
    }


def _address(season: Season, **about: str) -> str:
    return f"{reverse('rule-estimate', args=[season.pk])}?{urlencode(about)}"


@require_safe
@commissioner_only
@never_cache
def estimate(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    if name := request.GET.get("card"):
        # A card that has left the deck has no worth to wait for.
        card = next((card for card in deck_of(season) if card.name == name), None)
        return render(request, "lab/card_worth.html", card and worth_context(season, card))
    if context := effect_context(season, request.GET.get("rule", ALL_RULES)):
        return render(request, "lab/rule_effect.html", context)
    raise Http404
