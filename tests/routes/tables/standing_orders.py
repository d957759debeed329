from league.seasons.weeks import lay_out_weeks
from matches.shows import actions as shows
from matches.shows.card import Booking, set_card
from roster.seasons.models import Season
from tests.routes.route import BUTTON, COMMISSIONER, EVERYONE, FORM, LOGGED_IN, OWNER, STAFF, Route
from tests.support.people import make_wrestler


def season(world):
    season = Season.current()
    season.has_cards = season.has_orders = season.has_advance_orders = season.has_check_ins = True
    season.save()
    lay_out_weeks(season)
    return season


def wrestler(world):
    season(world)
    return [world.wrestler.pk]


def first_week(world):
    return season(world).shows.get(week=1)


def wrestler_and_week(world):
    return [world.wrestler.pk, first_week(world).pk]


def announced(world):
    """Everyone who can log in is on the card."""
    show = first_week(world)
    sides = [[make_wrestler(role, getattr(world, role))] for role in sorted(LOGGED_IN)]
    set_card(actor=world.booker, show=show, bookings=[Booking("battle-royal", sides)])
    shows.announce_show(actor=world.booker, show=show)
    return show


def miss(world):
    show = announced(world)
    shows.lock_show(actor=world.booker, show=show)
    return [show.pk, world.owner.pk]


API = ("GET", "PUT")

ROUTES = [
    Route("wrestler-cards", OWNER, wrestler, FORM),
    Route("wrestler-manager", OWNER | STAFF, wrestler, FORM),
    Route("wrestler-orders", OWNER, wrestler, FORM),
    Route("other-list", OWNER, lambda world: [*wrestler(world), 1], FORM),
    Route("other-list-check", OWNER, wrestler, BUTTON),
    Route("other-list-remove", OWNER, wrestler, BUTTON),
    Route("wrestler-advance", OWNER, wrestler),
    Route("advance-list", OWNER, wrestler_and_week, FORM),
    Route("advance-withdraw", OWNER, wrestler_and_week, BUTTON),
    Route("standing-orders-look", STAFF, wrestler, BUTTON),
    Route("check-ins", EVERYONE, lambda world: [season(world).pk]),
    Route("check-in", LOGGED_IN, lambda world: [announced(world).pk], BUTTON),
    Route("check-in-excuse", COMMISSIONER, miss, FORM),
    Route("check-in-clear", COMMISSIONER, lambda world: [season(world).pk, world.owner.pk], FORM),
    Route(
        "api-card-preferences",
        OWNER,
        wrestler,
        API,
        lambda world: {"fouls": "never", "spare": [], "discards": []},
    ),
    Route("api-conditional-orders", OWNER, wrestler, API, lambda world: {"lists": [], "cases": []}),
    Route("api-advance-lists", OWNER, wrestler),
    Route(
        "api-advance-list",
        OWNER,
        lambda world: wrestler_and_week(world)[::-1],
        ("PUT", "DELETE"),
        lambda world: {"strategy": world.wrestler.strategy},
    ),
    Route("api-check-ins", LOGGED_IN, lambda world: [announced(world).season_id]),
    Route("api-check-in", LOGGED_IN, lambda world: [announced(world).pk], API),
]
