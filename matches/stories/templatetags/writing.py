from typing import Any

from django import template

from matches.shows.models import Match
from matches.stories.models import Piece
from matches.stories.writers import why_not_claim
from roster.accounts.models import Handler, Viewer

register = template.Library()


@register.simple_tag
def writing_of(match: Match, viewer: Viewer) -> dict[str, Any]:
    """What a match's page offers. Under the embargo, it is the same for everybody outside it."""
    if match.show is None:
        return {}
    story = Piece.objects.published().filter(match=match).only("pk").first()
    if not isinstance(viewer, Handler):
        return {"story": story}
    is_inside = viewer.is_staff or Match.objects.confided_to(viewer).filter(pk=match.pk).exists()
    may_claim = match.show.is_published and not why_not_claim(viewer, match)
    return {"story": story, "has_brief": is_inside or may_claim}
