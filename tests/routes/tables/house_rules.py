from matches.models import Show
from roster.models import Season
from tests.routes.route import COMMISSIONER, FORM, Route
from tests.routes.tables.office import season


def extra_show(world):
    return [Season.current().shows.create(kind=Show.Kind.SPECIAL, title="A try-out").pk]


ROUTES = [
    Route("season-house-rules", COMMISSIONER, season, FORM),
    Route("season-deck", COMMISSIONER, season, FORM),
    Route("season-card", COMMISSIONER, season, FORM),
    Route("season-deck-restore", COMMISSIONER, season, FORM),
    Route("season-referees", COMMISSIONER, season, FORM),
    Route("season-try-out", COMMISSIONER, season, FORM),
    Route("show-try-out", COMMISSIONER, extra_show, FORM),
]
