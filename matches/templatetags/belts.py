from typing import Any

from django import template

from matches.shows.models import Match
from matches.titles.histories import lineages, title_matches
from matches.titles.models import Belt
from roster.wrestlers.models import Wrestler

register = template.Library()


@register.inclusion_tag("titles/at_stake.html", takes_context=True)
def at_stake(context: template.Context, match: Match) -> dict[str, Any]:
    """For a match's own page. On a card, `Card.belts` has the same at no cost for each match."""
    may_stake = context["user"].is_staff and match.show and match.show.card_is_open
    return {
        "match": match,
        "belts": title_matches([match]).get(match.pk, []),
        "may_stake": may_stake and Belt.objects.exists(),
    }


@register.inclusion_tag("titles/held.html")
def belts_of(wrestler: Wrestler) -> dict[str, Any]:
    belts = list(Belt.objects.all())
    if not belts:
        return {}
    traced = lineages()
    holders = {pk for lineage in traced.values() for pk in lineage.holders}
    named = Wrestler.objects.only("name", "name_key").filter(pk__in={wrestler.pk, *holders})
    wrestlers = sorted(named, key=lambda one: one.name_key)
    held, former = [], []
    for belt, lineage in ((belt, traced[belt.pk]) for belt in belts if belt.pk in traced):
        if wrestler.pk in lineage.holders:
            side = [one for one in wrestlers if one.pk in lineage.holders]
            held.append({"belt": belt, "lineage": lineage, "holders": side})
        elif times := sum(wrestler.pk in reign.holders for reign in lineage.reigns):
            former.append((belt, times))
    return {"held": held, "former": former}
