from matches.shows import actions as shows
from matches.shows.card import Booking, set_card
from roster.seasons.models import Season
from tests.routes.route import BUTTON, EVERYONE, FORM, OWNER, STAFF, Route
from tests.support.leagues import roll_now
from tests.support.people import make_wrestler


def announced(world):
    show = Season.current().shows.create(kind="special", title="Brawl")
    booking = Booking("singles", [[world.wrestler], [make_wrestler("Rival")]])
    [match] = set_card(actor=world.booker, show=show, bookings=[booking])
    shows.announce_show(actor=world.booker, show=show)
    return match


def a_show(world):
    return [announced(world).show_id]


def published(world):
    match = announced(world)
    roll_now(actor=world.booker, show=match.show)
    shows.publish_show(actor=world.booker, show=match.show)
    return [match.pk]


ROUTES = [
    Route("shows", EVERYONE),
    Route("show", EVERYONE, a_show),
    Route("show-add", STAFF, methods=FORM),
    *(Route(f"show-{x}", STAFF, a_show, BUTTON) for x in ("announce", "lock", "roll", "publish")),
    *(
        Route(f"show-{x}", STAFF, a_show, FORM)
        for x in ("times", "unlock", "call-off", "title", "remove")
    ),
    Route("show-rules", STAFF, a_show, FORM),
    Route("roll", EVERYONE, lambda world: [*published(world), 1]),
    Route("roll-export", EVERYONE, lambda world: [*published(world), 1, "text"]),
    Route("match-roll", STAFF, published, BUTTON),
    *(
        Route(f"match-{x}", STAFF, published, FORM)
        for x in ("ruling", "void", "winners", "substitute", "list")
    ),
    Route("match-word", OWNER, lambda world: [announced(world).pk, world.wrestler.pk], FORM),
]
