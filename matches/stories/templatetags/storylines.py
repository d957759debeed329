from typing import Any

from django import template
from django.db.models import Q

from matches.shows.models import Match
from matches.stories.feuds import may_run
from matches.stories.models import Feud, Piece
from matches.stories.timeline import between_shows, billed, picked, pieces_out
from roster.wrestlers.models import Wrestler

register = template.Library()

MOST_LISTED = 6


@register.inclusion_tag("stories/feuds/part_of.html")
def part_of(chapter: Match | Piece) -> dict[str, Any]:
    """The feuds that a match or a piece belongs to. A story belongs to those of its match."""
    if isinstance(chapter, Match):
        within = Q(matches=chapter)
    else:
        within = Q(matches=chapter.match_id) if chapter.match_id else Q(pieces=chapter)
    return {"feuds": Feud.objects.public().filter(within)[:MOST_LISTED]}


@register.inclusion_tag("stories/feuds/of_wrestler.html", takes_context=True)
def storylines_of(context: template.Context, wrestler: Wrestler) -> dict[str, Any]:
    return {
        "wrestler": wrestler,
        "feuds": wrestler.feuds.public().billed()[:MOST_LISTED],
        "pieces": billed(pieces_out().filter(characters=wrestler))[:3],
        "may_start": may_run(context["user"], [wrestler]),
    }


@register.inclusion_tag("stories/finding/latest.html")
def latest_writing() -> dict[str, Any]:
    """News, and what was posted between shows."""
    between = between_shows()
    return {
        "news": billed(picked(between.filter(kind=Piece.Kind.NEWS)[:2])),
        "pieces": billed(picked(between.exclude(kind=Piece.Kind.NEWS)[:3])),
    }
