from matches.shows.models import Match, Show
from matches.stories.models import Feud
from matches.titles.models import Belt
from roster.seasons.models import Season
from tests.routes.route import BUTTON, EVERYONE, FORM, LOGGED_IN, OWNER, STAFF, Route


def belt(world):
    return [Belt.objects.get_or_create(name="Gold", name_key="gold", size=1)[0].pk]


def match(world):
    show = Show.objects.create(season=Season.current(), kind="special")
    return [Match.objects.create(show=show, type="singles").pk]


def feud(world):
    feud, _ = Feud.objects.get_or_create(name="Bad Blood", started_by=world.owner)
    feud.characters.add(world.wrestler)
    return [feud.pk]


ROUTES = [
    *(Route(name, EVERYONE) for name in ("stories", "archive", "search", "feuds", "titles")),
    Route("feud", EVERYONE, feud),
    Route("feud-new", LOGGED_IN, methods=FORM),
    *(Route(f"feud-{name}", OWNER | STAFF, feud, FORM) for name in ("edit", "chapters")),
    *(Route(f"feud-{name}", OWNER | STAFF, feud, BUTTON) for name in ("end", "rekindle")),
    Route("feud-remove", STAFF, feud, FORM),
    Route("title", EVERYONE, belt),
    Route("title-new", STAFF, methods=FORM),
    *(
        Route(f"title-{name}", STAFF, belt, FORM)
        for name in ("crown", "vacate", "retire", "rename")
    ),
    Route("match-titles", STAFF, match, FORM),
]
