"""Every route, as every role. A new route fails here until a table in `tables/` lists it."""

import re
from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from tests.routes import tables
from tests.routes.route import ROLES
from tests.routes.world import World
from tests.support.crawling import patterns_under

ROUTES = [
    route
    for table in iter_modules(tables.__path__)
    for route in import_module(f"{tables.__name__}.{table.name}").ROUTES
]


# What Django prints for a model that has no __str__.
NAMELESS_ROW = re.compile(rb"\w+ object \(\d+\)")


def test_no_route_is_missing_from_the_tables():
    names = {pattern.name for pattern in patterns_under(get_resolver())}
    assert names == {route.name for route in ROUTES}


def ask(person, method, url, data=None):
    """Whatever the request changes is undone, so each role meets the same league."""
    with transaction.atomic():
        client = Client()
        if person:
            client.force_login(person)
        as_json = url.startswith("/api/") and method != "GET"
        options = {"content_type": "application/json"} if as_json else {}
        response = getattr(client, method.lower())(url, data, **options)
        transaction.set_rollback(True)
    return response


def was_turned_away(response):
    sent_to_log_in = response.status_code == 302 and response.url.startswith("/login/?next=")
    return sent_to_log_in or response.status_code in (401, 403, 404)


def is_never_stored(response):
    is_picture = response.get("Content-Type", "").startswith("image/")
    return ("private" if is_picture else "no-store") in response["Cache-Control"]


@pytest.mark.django_db
@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
@pytest.mark.slow
def test_a_route_serves_its_roles_and_no_others(route, settings):
    for name, value in route.settings.items():
        setattr(settings, name, value)
    world = World()
    arguments, data = route.arguments(world), route.data(world)
    url = reverse(route.name, args=arguments)
    for method in route.methods:
        replies = {role: ask(getattr(world, role), method, url, data) for role in ROLES}
        served = {role for role, reply in replies.items() if not was_turned_away(reply)}
        assert served == route.allowed, method
        assert all(replies[role].status_code < 400 for role in served), method
        pages = (replies[role] for role in served if not replies[role].streaming)
        assert not [row for page in pages for row in NAMELESS_ROW.findall(page.content)]
        if method == "GET" and "reader" not in served:
            assert all(is_never_stored(replies[role]) for role in served)

    person = getattr(world, next(role for role in ROLES if role in route.allowed))
    wrong_method = "PUT" if "GET" in route.methods else "GET"
    if url.startswith("/api/"):
        # One address may have a row for each method, where their roles differ.
        wrong_method = "TRACE"
    assert ask(person, wrong_method, url).status_code in (403, 405)
    if any(isinstance(argument, int) for argument in arguments):
        unknown = [987654321 if isinstance(argument, int) else argument for argument in arguments]
        reply = ask(person, route.methods[0], reverse(route.name, args=unknown), data)
        assert reply.status_code == 404
