"""Every edit in the API gives a `version`, and refuses a stale one."""

import pytest
from django.urls import reverse

from tests.routes.route import ROLES
from tests.routes.test_every_route import ROUTES
from tests.routes.world import World
from tests.support.api import Api, failure, ok

# These have nothing to write over, or a numbered version that must be sent.
OTHERWISE = {"api-absence", "api-check-in", "api-draft", "api-entry"}
OTHERWISE |= {"api-follow-wrestler", "api-follow-feud"}
DECISIONS = {"api-awards-confirm", "api-awards-decide", "api-cup-give", "api-cup-playoff"}
EDITS = [
    pytest.param(route, method, id=route.name)
    for route in ROUTES
    for method in route.methods
    if (method in ("PUT", "PATCH") and route.name not in OTHERWISE) or route.name in DECISIONS
]


def version_in(reply, arguments):
    if "ties" in reply:
        return next(tie["version"] for tie in reply["ties"] if tie["number"] == arguments[-1])
    return reply.get("details_version", reply["version"])


@pytest.mark.django_db
@pytest.mark.parametrize(("route", "method"), EDITS)
@pytest.mark.slow
def test_an_edit_takes_back_the_version_that_it_gave_and_no_other(route, method):
    world = World()
    arguments, body = route.arguments(world), route.data(world)
    path = reverse(route.name, args=arguments).removeprefix("/api/v1/")
    api = Api(getattr(world, next(role for role in ROLES if role in route.allowed)))
    stale = api.send(method, path, body | {"version": "an old one"})
    assert failure(stale) == (422, "refused", ["version"])
    reply = ok(api.send(method, path, body))
    if route.name != "api-cup-playoff":
        again = api.send(method, path, body | {"version": version_in(reply, arguments)})
        assert again.status_code == 200 or failure(again)[2] != ["version"]
