from typing import Any

from django import template
from django.db.models import Q

from matches.models import Belt, Match
from matches.titles.histories import histories_of, title_matches
from roster.models import Wrestler

register = template.Library()


@register.inclusion_tag("stories/titles/at_stake.html", takes_context=True)
def at_stake(context: template.Context, match: Match) -> dict[str, Any]:
    """For a match's own page. On a card, `Card.belts` has the same at no cost for each match."""
    may_stake = context["user"].is_staff and match.show and match.show.card_is_open
    return {
        "match": match,
        "belts": title_matches([match]).get(match.pk, []),
        "may_stake": may_stake and Belt.objects.exists(),
    }


@register.inclusion_tag("stories/titles/held.html")
def belts_of(wrestler: Wrestler) -> dict[str, Any]:
    near = Q(pk__in=wrestler.crownings.values("belt"))
    near |= Q(pk__in=wrestler.appearances.values("match__stakes__belt"))
    held, former = [], []
    for history in histories_of(Belt.objects.filter(near)):
        times = sum(wrestler.pk in reign.holders for reign in history.lineage.reigns)
        if wrestler.pk in history.lineage.holders:
            held.append(history)
        elif times:
            former.append((history.belt, times))
    return {"held": held, "former": former}
