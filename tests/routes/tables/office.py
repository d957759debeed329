from league.seasons.weeks import lay_out_weeks
from roster.seasons.models import Season
from tests.routes.route import BUTTON, COMMISSIONER, EVERYONE, FORM, STAFF, Route


def season(world):
    return [Season.current().pk]


def first_week(world):
    lay_out_weeks(Season.current())
    return [Season.current().shows.get(week=1).pk]


ROUTES = [
    Route("office", STAFF),
    Route("seasons", EVERYONE),
    Route("current-season", EVERYONE),
    Route("season", EVERYONE, season),
    Route("season-settings", COMMISSIONER, season, FORM),
    Route("schedule-move-on", COMMISSIONER, season, BUTTON),
    Route("past-results", STAFF, first_week, FORM),
]
