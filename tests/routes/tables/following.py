from tests.routes.route import BUTTON, EVERYONE, LOGGED_IN, Route
from tests.routes.tables.api_core import sending
from tests.routes.tables.feuds import feud
from tests.routes.tables.running_order import unpublished


def wrestler(world):
    return [world.wrestler.pk]


ROUTES = [
    *(Route(f"wrestler-{verb}", LOGGED_IN, wrestler, BUTTON) for verb in ("follow", "unfollow")),
    *(Route(f"feud-{verb}", LOGGED_IN, feud, BUTTON) for verb in ("follow", "unfollow")),
    Route("api-follows", LOGGED_IN),
    Route("api-follow-wrestler", LOGGED_IN, wrestler, ("PUT", "DELETE")),
    Route("api-follow-feud", LOGGED_IN, feud, ("PUT", "DELETE")),
    Route("api-show-comments", EVERYONE, unpublished),
    Route(
        "api-show-comments",
        LOGGED_IN,
        unpublished,
        BUTTON,
        sending(text="Bravo", spoiler_free=True),
    ),
]
