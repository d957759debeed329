from roster.seasons.models import Season
from roster.teams.actions import form_team
from tests.routes.route import EVERYONE, Route


def team(world):
    return [form_team(Season.current(), "The Table Toppers").pk]


ROUTES = [
    *(Route(name, EVERYONE) for name in ("standings", "statistics", "head-to-head")),
    *(Route(f"{name}-csv", EVERYONE) for name in ("standings", "statistics", "results")),
    Route("team", EVERYONE, team),
    Route("team-points", EVERYONE, team),
    Route("wrestler-matches", EVERYONE, lambda world: [world.wrestler.pk]),
    Route("api-seasons", EVERYONE),
    Route("api-standings", EVERYONE, lambda world: [Season.current().pk]),
]
