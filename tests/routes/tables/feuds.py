from pathlib import PurePath

from legion.core.pictures import Picture
from matches.shows.models import Match, Show
from matches.stories.models import Feud
from matches.titles.actions import set_belt_picture
from matches.titles.models import Belt, PastReign
from roster.seasons.models import Season
from tests.routes.route import BUTTON, EVERYONE, FORM, LOGGED_IN, OWNER, STAFF, Route
from tests.support.pictures import picture_bytes


def belt(world):
    return [Belt.objects.get_or_create(name="Gold", name_key="gold", size=1)[0].pk]


def past_reign(world):
    days = {"began": "2001-01-01", "ended": "2002-01-01"}
    return [PastReign.objects.create(belt_id=belt(world)[0], off_roster=["Tom"], **days).pk]


def emblem(world):
    gold = Belt.objects.get(pk=belt(world)[0])
    set_belt_picture(actor=world.commissioner, belt=gold, picture=Picture(picture_bytes("WEBP")))
    return [PurePath(gold.picture.name).stem]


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
        for name in ("crown", "vacate", "retire", "rename", "picture", "past")
    ),
    Route("past-reign", STAFF, past_reign, FORM),
    Route("past-reign-remove", STAFF, past_reign, BUTTON),
    Route("emblem", EVERYONE, emblem),
    Route("match-titles", STAFF, match, FORM),
]
