"""What the masthead of every page needs."""

from functools import cache
from typing import Any

from django.http import HttpRequest

from league.home.links import links_between_shows
from league.identity.look import Look, look_of
from legion.core.cache import cached
from legion.core.features import Link
from legion.core.models import League, Notice
from matches.stories.models import Piece
from matches.stories.pages import public_pages
from roster.seasons.models import Season


def site(request: HttpRequest) -> dict[str, Any]:
    @cache
    def unread_notices() -> int:
        return Notice.objects.visible_to(request.user).filter(read_at=None).count()

    league, look, links, has_lab, pages = _masthead()
    return {
        "league": league,
        "league_look": look,
        "league_name": league.name,
        "unread_notices": unread_notices,
        "league_pages": pages,
        "has_lab": has_lab,
        "between_shows": [(link, link.is_current(request)) for link in links],
    }


@cached
def _masthead() -> tuple[League, Look, list[Link], bool, list[Piece]]:
    """Together, so that a page pays one query for them all."""
    season = Season.objects.last() or Season()
    links = links_between_shows(season) if season.pk else []
    league = League.current()
    return league, look_of(league), links, season.lab != Season.Lab.OFF, list(public_pages())
