import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from legion.core.models import LogEntry
from roster.accounts.logins import FAILURES_FROM_A_PLACE, TRIES_AT_AN_ACCOUNT
from roster.accounts.passwords import RESET_MAILS, RESET_REQUESTS
from tests.support.people import PASSWORD, make_handler
from tests.wording import Says, lines_of

NEW = {"new_password": "top-rope-elbow"}
RESET_PATH = re.compile(r"/reset/\d+/[\w-]+/")


def log_in(username="handler", password=PASSWORD, place="192.0.2.1", **fields):
    data = {"username": username, "password": password, **fields}
    return Client(REMOTE_ADDR=place).post("/login/", data)


def test_login_ignores_case(db):
    make_handler("Zoë")
    assert log_in("ZOË").status_code == 302


@pytest.mark.parametrize(
    "wanted",
    ["//evil.example", "https://evil.example/", "/\\evil.example", "/\t/x", "/a\nb", "log"],
)
def test_login_leads_nowhere_but_this_site(handler, wanted):
    assert log_in(next=wanted).url == "/"
    assert log_in(next="/log/?page=2").url == "/log/?page=2"


def test_a_guesser_is_stopped_but_the_handler_is_not(handler):
    for _ in range(TRIES_AT_AN_ACCOUNT.most):
        assert "match an account" in log_in("HANDLER", "guess").text
    assert "Try again in" in log_in().text
    assert log_in(place="192.0.2.2").status_code == 302


def test_one_place_cannot_try_every_account(handler):
    for n in range(FAILURES_FROM_A_PLACE.most):
        log_in(f"name {n}", "guess")
    assert "failed logins" in log_in().text


def test_a_new_password_needs_the_old_one_and_ends_other_sessions(handler):
    here, there = log_in().client, log_in().client
    assert "current password." in here.post("/account/password/", {"password": "no", **NEW}).text
    here.post("/account/password/", {"password": PASSWORD, **NEW})
    assert [client.get("/account/").status_code for client in (here, there)] == [200, 302]
    assert log_in(password=NEW["new_password"]).status_code == 302


def test_a_mailed_link_uses_the_leagues_address_and_works_once(mail_server, client):
    make_handler("handler", email="ann@example.org", email_state="confirmed", wants_email=False)
    client.post("/reset/", {"account": "ANN@example.org"}, headers={"host": "other.localhost"})
    [message] = mail_server
    path = RESET_PATH.search(message.body)[0]
    assert f"https://league.example{path}" in message.body
    assert client.post(path, NEW).status_code == 302
    assert Client().post(path, {"new_password": "another-one-1"}).status_code == 404
    assert log_in(password=NEW["new_password"]).status_code == 302


def test_asking_for_a_link_gives_nothing_away_and_is_limited(mail_server, client):
    make_handler("ann", email="ann@example.org", email_state="confirmed")
    asked = ["nobody", *["ann"] * RESET_REQUESTS.most]
    *taken, refused = (client.post("/reset/", {"account": name}, follow=True) for name in asked)
    assert all(Says("link", "on its way") in lines_of(reply.text) for reply in taken)
    assert "Try again in" in refused.text
    assert len(mail_server) == RESET_MAILS.most


def test_with_no_mail_the_commissioner_hands_out_a_link(client, commissioner, handler):
    assert "Ask the commissioner" in client.get("/reset/").text
    client.force_login(commissioner)
    path = RESET_PATH.search(client.post(f"/handlers/{handler.pk}/reset-link/").text)[0]
    assert Client().post(path, NEW).status_code == 302
    assert "reset link for handler" in Client().get("/log/").text
    assert path not in client.get("/log/").text


def test_a_locked_out_commissioner_gets_a_link_from_the_command_line(client, commissioner):
    printed = StringIO()
    call_command("reset_link", "Commissioner", stdout=printed)
    client.post(RESET_PATH.search(printed.getvalue())[0], NEW)
    assert client.get("/settings/").status_code == 200
    assert LogEntry.objects.get().actor is None
