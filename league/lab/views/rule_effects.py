"""The estimates beside the house rules' switches. Each fetches itself again until it is ready."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.lab.templatetags.rule_effects import ALL_RULES, card_worth, rule_effect
from roster.accounts.decorators import HandlerRequest, commissioner_only
from roster.seasons.house_rules import deck_of
from roster.seasons.models import Season


@require_safe
@commissioner_only
def estimate(request: HandlerRequest, pk: int) -> HttpResponse:
    season = get_object_or_404(Season, pk=pk)
    if name := request.GET.get("card"):
        # A card that has left the deck has no worth to wait for.
        card = next((card for card in deck_of(season) if card.name == name), None)
        return render(request, "lab/card_worth.html", card_worth(season, card) if card else {})
    if context := rule_effect(season, request.GET.get("rule", ALL_RULES)):
        return render(request, "lab/rule_effect.html", context)
    raise Http404
