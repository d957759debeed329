from django.utils import timezone

from matches.shows.models import Show
from matches.stories.models import Piece
from roster.seasons.models import Season
from tests.routes.route import EVERYONE, Route


def published_show(world):
    show = Season.current().shows.create(
        kind=Show.Kind.SPECIAL, state=Show.State.PUBLISHED, published_at=timezone.now()
    )
    return [show.pk, "bbcode"]


def published_piece(world):
    piece = Piece.objects.create(
        kind=Piece.Kind.PROMO, started_by=world.owner, body="Listen.", handed_in_at=timezone.now()
    )
    return [piece.pk, "markdown"]


ROUTES = [
    Route("show-export", EVERYONE, published_show),
    Route("card-export", EVERYONE, published_show),
    Route("piece-export", EVERYONE, published_piece),
    Route("standings-export", EVERYONE, lambda world: ["bbcode"]),
    Route("statistics-export", EVERYONE, lambda world: ["markdown"]),
    *(Route(name, EVERYONE) for name in ("feed", "calendar", "robots")),
]
