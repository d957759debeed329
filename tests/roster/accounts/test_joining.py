from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from legion.core.models import League, LogEntry
from legion.ops.welcome import welcome_lines
from roster.accounts.actions import SIGN_UPS
from roster.accounts.founding import founding_path
from roster.accounts.invitations import invite, revoke_invitation
from roster.accounts.models import Handler, Invitation
from tests.support.people import PASSWORD, make_handler

pytestmark = pytest.mark.django_db
LEAGUE = {"name": "Ringside", "time_zone": "America/New_York", "address": "http://den:8000/"}


def join(username, path="/signup/", **fields):
    return Client().post(path, {"username": username, "password": PASSWORD, **fields})


def test_an_early_sign_up_is_logged_in_as_a_plain_handler():
    reply = join("Zoë", time_zone="Europe/London", role="commissioner")
    handler = Handler.objects.get()
    assert (handler.role, handler.time_zone) == ("handler", "Europe/London")
    assert reply.client.get("/account/").status_code == 200


@pytest.mark.parametrize("name", ["ZOË", "zoe\u0308", " Zo\u200bë ", "former handler 9"])
def test_a_name_that_reads_the_same_is_taken(name):
    make_handler("Zoë")
    assert "is taken" in join(name).text
    assert Handler.objects.count() == 1


def test_a_weak_password_is_refused_and_not_shown():
    reply = join("Ann", password="letmein1", email="ann@example.org")
    assert "too common" in reply.text
    assert "ann@example.org" in reply.text
    assert "letmein1" not in reply.text


def test_sign_ups_from_one_place_are_limited():
    replies = [join(f"fan {n}") for n in range(SIGN_UPS.most + 1)]
    assert "Try again in" in replies[-1].text
    assert Handler.objects.count() == SIGN_UPS.most


def test_an_invitation_lets_in_only_as_many_as_it_says(booker):
    League(pk=1, sign_up="invited").save()
    link = invite(actor=booker, most_uses=2).get_absolute_url()
    assert join("Ann").status_code == 403
    assert "is taken" in join("booker", link).text
    assert [join(name, link).status_code for name in "ABC"] == [302, 302, 403]


@pytest.mark.parametrize("end", ["revoked", "expired", "closed"])
def test_an_invitation_stops_working(booker, end):
    League(pk=1, sign_up="closed" if end == "closed" else "invited").save()
    invitation = invite(actor=booker)
    if end == "revoked":
        revoke_invitation(actor=booker, invitation=invitation)
    if end == "expired":
        Invitation.objects.update(expires_at=timezone.now())
    assert join("Ann", invitation.get_absolute_url()).status_code == 403
    assert Handler.objects.count() == 1


def test_the_printed_link_founds_the_league_once():
    path = welcome_lines("http://den/")[-1].removeprefix("http://den")
    printed = StringIO()
    call_command("founding_link", stdout=printed)
    assert path in printed.getvalue()
    assert join("Ann", "/found/guess/", **LEAGUE).status_code == 404
    assert join("Ann", path, **LEAGUE).client.get("/settings/").status_code == 200
    assert join("Bo", path, **LEAGUE).status_code == 404
    league = League.current()
    assert (league.name, league.address) == ("Ringside", "http://den:8000")
    assert LogEntry.objects.get().summary == "founded Ringside"
    assert path not in "".join(welcome_lines("http://den"))
    with pytest.raises(CommandError):
        call_command("founding_link")


@pytest.mark.parametrize("address", ["javascript:x", "den", "http://a/b", "http://[", "http://a:x"])
def test_a_bad_address_founds_nothing(address):
    assert "address alone" in join("Ann", founding_path(), **LEAGUE | {"address": address}).text
    assert not Handler.objects.exists()
    assert not League.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_founders_at_the_same_moment_make_one_commissioner():
    start = Barrier(4)

    def found(name):
        start.wait()
        try:
            return join(name, founding_path(), **LEAGUE).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(found, "ABCD")).count(302) == 1
    assert Handler.objects.count() == 1
