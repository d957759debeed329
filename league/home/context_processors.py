"""What the masthead of every page needs."""

from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest

from league.home.links import links_between_shows
from league.identity.look import Look, look_of
from legion.core.cache import cached, the_league
from legion.core.features import Link
from legion.core.models import Notice
from matches.stories.models import Piece
from matches.stories.pages import public_pages
from roster.seasons.models import Season


class Masthead(NamedTuple):
    look: Look
    links: list[Link]
    has_lab: bool
    pages: list[Piece]


def site(request: HttpRequest) -> dict[str, Any]:
    @cache
    def unread_notices() -> int:
        return Notice.objects.visible_to(request.user).filter(read_at=None).count()

    league, masthead = the_league(), _masthead()
    return {
        "league": league,
        "league_look": masthead.look,
        "league_name": league.name,
        "unread_notices": unread_notices,
        "league_pages": masthead.pages,
        "logs_in_with_discord": bool(settings.DISCORD_CLIENT_ID),
        "has_lab": masthead.has_lab,
        "between_shows": [(link, link.is_current(request)) for link in masthead.links],
    }


@cached
def _masthead() -> Masthead:
    """Together, so that a page pays one query for them all."""
    season = Season.objects.last() or Season()
    links = links_between_shows(season) if season.pk else []
    return Masthead(
        look_of(the_league()), links, season.lab != Season.Lab.OFF, list(public_pages())
    )
