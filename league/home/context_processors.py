"""What the masthead of every page needs."""

from functools import cache
from typing import Any

from django.http import HttpRequest

from league.home.links import Link, links_between_shows
from legion.core.cache import cached
from legion.core.models import League, Notice
from roster.seasons.models import Season


def site(request: HttpRequest) -> dict[str, Any]:
    @cache
    def unread_notices() -> int:
        return Notice.objects.visible_to(request.user).filter(read_at=None).count()

    league, links = _league_and_links()
    return {
        "league": league,
        "league_name": league.name,
        "unread_notices": unread_notices,
        "between_shows": [(link, link.is_current(request)) for link in links],
    }


@cached
def _league_and_links() -> tuple[League, list[Link]]:
    """Together, so that a page pays one query for both."""
    season = Season.objects.last()
    return League.current(), links_between_shows(season) if season else []
