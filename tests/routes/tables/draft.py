from roster.seasons.models import Season
from roster.teams.actions import form_team, join_team
from tests.routes.route import BUTTON, CAPTAIN, COMMISSIONER, EVERYONE, FORM, STAFF, Route
from tests.support.people import make_wrestler


def season(world):
    return [Season.current().pk]


def team(world):
    """The owner is on it, but doesn't lead it."""
    side = form_team(Season.current(), "The Routed")
    join_team(make_wrestler("Skipper", world.captain), side, captain=True)
    join_team(world.wrestler, side)
    return [side.pk]


ROUTES = [
    Route("draft", EVERYONE, season),
    Route("draft-placing", STAFF, season, FORM),
    Route("draft-survival", STAFF, season, FORM),
    Route("draft-captains", STAFF, season, BUTTON),
    Route("draft-captains-undo", STAFF, season, FORM),
    Route("draft-start", STAFF, season, BUTTON),
    Route("draft-pick", CAPTAIN | COMMISSIONER, team, BUTTON),
    Route("draft-list", CAPTAIN | COMMISSIONER, team, FORM),
    Route("draft-pick-from-list", COMMISSIONER, season, BUTTON),
    Route("draft-finish", COMMISSIONER, season, BUTTON),
    Route("draft-undo", COMMISSIONER, season, BUTTON),
    Route("teams-enter", COMMISSIONER, season, FORM),
    Route("team-picture", CAPTAIN | COMMISSIONER, team, FORM),
    Route("team-edit", CAPTAIN | COMMISSIONER, team, FORM),
    Route("team-replace", STAFF, team, FORM),
]
