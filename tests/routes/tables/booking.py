from league.seasons.weeks import lay_out_weeks
from matches.shows.card import Booking, add_match
from roster.seasons.models import Season
from roster.teams.actions import form_team, join_team
from tests.routes.route import BUTTON, CAPTAIN, FORM, LOGGED_IN, STAFF, Route
from tests.support.people import make_wrestler


def week(world):
    season = Season.current()
    lay_out_weeks(season)
    join_team(make_wrestler("Skipper", world.captain), form_team(season, "Reds"), captain=True)
    join_team(world.wrestler, form_team(season, "Blues"))
    return season.shows.get(week=1)


def match(world):
    booking = Booking("singles", [[world.wrestler], [make_wrestler("Jobber")]])
    return add_match(actor=world.booker, show=week(world), booking=booking)


ROUTES = [
    Route("show-book", STAFF, lambda world: [week(world).pk], BUTTON),
    Route("show-card", STAFF, lambda world: [week(world).pk], FORM),
    Route("card-match-add", STAFF, lambda world: [week(world).pk], FORM),
    Route("card-match-change", STAFF, lambda world: [match(world).pk], FORM),
    Route("show-orders", STAFF | CAPTAIN, lambda world: [week(world).pk], FORM),
    Route("away", LOGGED_IN, methods=FORM),
    Route("away-end", LOGGED_IN, methods=BUTTON),
    Route("absences", LOGGED_IN, methods=FORM),
]
