"""What a show's page, a match's and a brief say of the promos."""

from collections import defaultdict
from typing import Any

from django import template
from django.core.paginator import Paginator
from django.db.models import QuerySet

from matches.shows.billing import Card
from matches.shows.card import show_of
from matches.shows.models import Match, Show
from matches.stories.models import MatchPromo
from matches.stories.promos.rules import takes_promos, voices_in
from roster.accounts.models import Handler, Viewer
from roster.wrestlers.models import Wrestler

register = template.Library()

PROMOS_TO_A_PAGE = 20


def _billed(*more: str) -> QuerySet[MatchPromo]:
    fields = ("match", "posted_at", "piece__title", "piece__kind", "speaks_for__name")
    promos = MatchPromo.objects.published().select_related("piece", "speaker", "speaks_for")
    return promos.only(*fields, "speaker__name", "speaker__portrait", *more)


@register.simple_tag
def promos_for(subject: Show | Match) -> dict[int, list[MatchPromo]]:
    """By their match's id, and without their text."""
    by_match = defaultdict(list)
    promos = _billed().filter(**{"match__show" if isinstance(subject, Show) else "match": subject})
    for promo in promos:
        by_match[promo.match_id].append(promo)
    return by_match


@register.simple_tag
def speakers_on(show: Show, viewer: Viewer) -> dict[int, list[Wrestler]]:
    """The reader's own wrestlers, by their match's id. Seconds have a button on its page."""
    by_match = defaultdict(list)
    if isinstance(viewer, Handler) and takes_promos(show):
        own = Wrestler.objects.active().filter(handler=viewer, appearances__match__show=show)
        for match, pk, name in own.values_list("appearances__match", "pk", "name"):
            by_match[match].append(Wrestler(pk=pk, name=name))
    return by_match


@register.filter
def of_match(by_match: dict[int, list[Any]], match: Match) -> list[Any]:
    return by_match[match.pk]


@register.inclusion_tag("stories/promos/exchange.html", takes_context=True)
def build_up(context: template.RequestContext, card: Card) -> dict[str, Any]:
    request, match, show = context.request, card.match, show_of(card.match)
    promos = _billed("piece__body", "piece__posted_by_staff").filter(match=match)
    pages = Paginator(promos.prefetch_related("piece__authors"), PROMOS_TO_A_PAGE)
    page = pages.get_page(request.GET.get("promos", "")[:9])
    corners = {place.wrestler_id: corner for corner in card.corners for place in corner.entrants}
    viewer = request.user
    voices = (
        voices_in(match, [viewer]) if isinstance(viewer, Handler) and takes_promos(show) else {}
    )
    return {
        "card": card,
        "show": show,
        "page": page,
        "turns": [(promo, corners.get(promo.speaks_for_id)) for promo in page],
        "speakers": list(voices),
        "is_folded": show.is_published,
        "request": request,
    }
