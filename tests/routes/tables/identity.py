from pathlib import PurePath

from legion.core.models import League
from legion.core.pictures import Picture
from tests.league.identity.looks import restyle
from tests.routes.route import COMMISSIONER, EVERYONE, FORM, LOGGED_IN, Route
from tests.support.pictures import picture_bytes


def logo(world):
    restyle(world.commissioner, pictures={"logo": Picture(picture_bytes("WEBP"))})
    return [PurePath(League.current().logo.name).stem]


ROUTES = [
    Route("api-league", EVERYONE),
    Route("league-look", COMMISSIONER, methods=FORM),
    Route("application-questions", COMMISSIONER, methods=FORM),
    Route("api-questions", LOGGED_IN),
    Route("league-colours", EVERYONE),
    Route("league-badge", EVERYONE),
    Route("league-picture", EVERYONE, logo),
]
