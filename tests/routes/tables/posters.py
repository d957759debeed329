from tests.routes.route import EVERYONE, FORM, STAFF, Route
from tests.routes.tables.shows import a_show, announced

ROUTES = [
    Route("show-poster", EVERYONE, a_show),
    Route("show-small-poster", EVERYONE, a_show),
    Route("show-wide-poster", EVERYONE, a_show),
    Route("show-poster-upload", STAFF, a_show, FORM),
    Route("match-graphic", EVERYONE, lambda world: [announced(world).pk]),
    Route("league-preview", EVERYONE),
]
