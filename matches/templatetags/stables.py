from typing import Any

from django import template
from django.db.models import F

from matches.stables.models import Member
from roster.wrestlers.models import Wrestler

register = template.Library()


@register.inclusion_tag("stables/of_wrestler.html")
def stables_of(wrestler: Wrestler) -> dict[str, Any]:
    spells = Member.objects.filter(
        wrestler=wrestler, joined_at__isnull=False, stable__formed_at__isnull=False
    ).exclude(left_at__lt=F("stable__formed_at"))
    listed = list(spells.select_related("stable").defer("stable__story"))
    current = [spell.stable for spell in listed if not spell.left_at]
    former = dict.fromkeys(spell.stable for spell in listed if spell.stable not in current)
    return {"current": current, "former": list(former)}
