from league.knockouts.actions.running import give_walkover, start_cup
from roster.seasons.models import Season
from tests.routes.route import BUTTON, EVERYONE, FORM, STAFF, Route
from tests.routes.tables.booking import week
from tests.support.people import make_wrestler

REASON = {"reason": "As agreed"}


def season(world):
    season = week(world).season
    season.has_cups = season.has_records = True
    season.save()
    return [season.pk]


def nothing(world):
    season(world)
    return []


def started(world):
    season(world)
    entrants = [world.wrestler, make_wrestler("Jobber")]
    return start_cup(
        actor=world.booker,
        season=Season.current(),
        name="Iron Cup",
        entrants=entrants,
        seeding="given",
    )


def cup(world):
    return [started(world).pk]


def tie(world):
    return [started(world).pk, 1]


def walked_over(world):
    knockout = started(world)
    give_walkover(actor=world.booker, knockout=knockout, tie=1, winner=world.wrestler, **REASON)
    return [knockout.pk, 1]


def show(world):
    return [started(world).season.shows.get(week=1).pk]


def entry(world):
    entrants = [world.wrestler.pk, make_wrestler("Jobber").pk]
    return {"name": "Iron Cup", "entrants": entrants, "seeding": "table"}


ROUTES = [
    Route("knockouts", EVERYONE, season),
    Route("knockout-start", STAFF, season, FORM),
    Route("knockout", EVERYONE, cup),
    Route("knockout-call-off", STAFF, cup, FORM),
    Route("tie-show", STAFF, tie, FORM),
    Route("tie-walkover", STAFF, tie, FORM),
    Route("tie-walkover-undo", STAFF, walked_over, FORM),
    Route("show-cup-ties", STAFF, show, BUTTON),
    Route("records", EVERYONE, nothing),
    Route("hall-of-fame", EVERYONE, nothing),
    Route("api-knockouts", EVERYONE, season),
    Route("api-knockouts", STAFF, season, BUTTON, entry),
    Route("api-knockout", EVERYONE, cup),
    Route("api-knockout-call-off", STAFF, cup, BUTTON, lambda world: REASON),
    Route("api-tie-show", STAFF, tie, ("PUT",), lambda world: {"show": None}),
    Route(
        "api-tie-walkover",
        STAFF,
        tie,
        ("PUT",),
        lambda world: {"winner": world.wrestler.pk, **REASON},
    ),
    Route("api-show-cup-ties", STAFF, show, BUTTON),
    Route("api-records", EVERYONE, nothing),
    Route("api-season-records", EVERYONE, season),
    Route("api-hall-of-fame", EVERYONE, nothing),
]
