"""No browser or proxy keeps what only a login or a token may see."""

import pytest
from django.test import Client
from django.urls import reverse

from roster.accounts.tokens import make_token
from tests.routes.route import ROLES
from tests.routes.test_every_route import ROUTES, ask
from tests.routes.world import World
from tests.support.people import make_wrestler


@pytest.mark.django_db
@pytest.mark.parametrize(
    "route",
    [route for route in ROUTES if "GET" in route.methods and ROLES[0] not in route.allowed],
    ids=lambda route: route.name,
)
def test_a_page_that_needs_a_login_is_never_stored(route):
    world = World()
    url = reverse(route.name, args=route.arguments(world))
    person = getattr(world, next(role for role in ROLES if role in route.allowed))
    reply = ask(person, "GET", url, route.data(world))
    is_picture = reply.get("Content-Type", "").startswith("image/")
    assert ("private" if is_picture else "no-store") in reply["Cache-Control"]


def test_a_public_page_is_stored_only_as_the_public_sees_it(client, handler):
    wrestler = make_wrestler("Ann", handler)
    secret = make_token(handler=handler, name="bot", read_only=True)
    bot = Client(headers={"authorization": f"Bearer {secret}"})
    client.force_login(handler)
    page, data = wrestler.get_absolute_url(), f"/api/v1/wrestlers/{wrestler.pk}/"
    for reader, url in ((client, page), (client, data), (bot, data)):
        assert "no-store" in reader.get(url)["Cache-Control"]
        assert "Cache-Control" not in Client().get(url)
