from matches.exhibitions.actions import book_exhibition
from matches.results.tasks import roll_match
from tests.routes.route import EVERYONE, FORM, STAFF, Route
from tests.support.bouts import bout_of


def exhibition(world):
    match = book_exhibition(bout=bout_of("Ann", "Bo"), visitor="test", form_token="test")
    roll_match(match.pk)
    return [match.pk]


ROUTES = [
    *(Route(name, EVERYONE) for name in ("home", "rules", "moves", "healthz", "api-schema")),
    Route("exhibition", EVERYONE, methods=FORM),
    Route("matches", EVERYONE),
    Route("match", EVERYONE, exhibition),
    Route("match-export", EVERYONE, lambda world: [*exhibition(world), "text"]),
    Route("match-remove", STAFF, exhibition, methods=FORM),
    Route("api-matches", EVERYONE),
    Route("api-match", EVERYONE, exhibition),
    Route("api-transcript", EVERYONE, exhibition),
]
