from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html

from matches.shows.models import Match
from matches.titles.champions import holdings
from matches.titles.histories import TitleMatch
from matches.titles.models import Belt
from roster.wrestlers.models import Wrestler

register = template.Library()

BELTS_AT_HOME = 4


@register.simple_tag
def belt_picture(belt: Belt, width: int = 240) -> str:
    """Its own picture or the drawn belt, fitted in a box that is half as high as it is wide."""
    return format_html(
        '<img class="belt-picture object-fit-contain" src="{}" alt="" width="{}" height="{}" '
        'loading="lazy">',
        belt.picture_url,
        width,
        width // 2,
    )


@register.inclusion_tag("titles/at_stake.html", takes_context=True)
def at_stake(
    context: template.Context, match: Match, belts: Sequence[TitleMatch]
) -> dict[str, Any]:
    """For a match's own page."""
    may_stake = context["user"].is_staff and match.show and match.show.card_is_open
    return {
        "match": match,
        "belts": belts,
        "may_stake": may_stake and Belt.objects.exists(),
    }


@register.inclusion_tag("titles/held.html")
def belts_of(wrestler: Wrestler) -> dict[str, Any]:
    held, former = [], []
    belts = holdings()
    past = Counter(wrestler.past_reigns.values_list("belt", flat=True) if belts else ())
    for one in belts:
        here = sum(wrestler.pk in reign.holders for reign in one.lineage.reigns)
        if wrestler.pk in one.lineage.holders:
            held.append(one)
        elif times := past[one.belt.pk] + here:
            former.append((one.belt, times))
    return {"held": held, "former": former}


@register.inclusion_tag("titles/reigning.html")
def reigning_champions() -> dict[str, Any]:
    return {"held": [one for one in holdings() if one.holders][:BELTS_AT_HOME]}


@register.simple_tag
def belts_by_holder() -> dict[int, list[Belt]]:
    """For a page of many wrestlers to ask once, and then look in with `held_by`."""
    belts: dict[int, list[Belt]] = {}
    for one in holdings():
        for pk in one.lineage.holders:
            belts.setdefault(pk, []).append(one.belt)
    return belts


@register.filter
def held_by(belts: dict[int, list[Belt]], wrestler: Wrestler) -> list[Belt]:
    return belts.get(wrestler.pk, [])
