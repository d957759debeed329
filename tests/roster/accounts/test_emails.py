"""Confirming an address, and what a reset does for someone who is locked out."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from legion.core.models import League
from legion.core.notices import notify
from legion.ops.tasks import sweep
from roster.accounts.emails import LINKS_FOR_AN_ACCOUNT, LINKS_TO_A_MAILBOX
from roster.accounts.founding import founding_path
from roster.accounts.logins import FAILURES_FROM_A_PLACE, TRIES_AT_AN_ACCOUNT
from roster.accounts.models import ConfirmationMail, Handler
from roster.accounts.passwords import reset_path
from tests.roster.accounts.test_passwords import NEW, RESET_PATH, log_in
from tests.support.people import PASSWORD, make_handler
from tests.support.tabs import Tab
from tests.wording import Says, lines_of

ANN = {"username": "ann-x", "password": PASSWORD, "email": "ann@example.org"}


def link_in(message):
    return re.search(r"/account/email/[\w-]+/", message.body)[0]


def gets(mail_server):
    """Which of a notice and a reset link reach the only account."""
    mail_server.clear()
    notify(Handler.objects.all(), "News")
    Client().post("/reset/", {"account": ANN["username"]})
    return {"reset" if RESET_PATH.search(message.body) else "notice" for message in mail_server}


def change_address(client, email):
    return Tab(client, "/account/").press("Save", email=email, password=PASSWORD)


@pytest.mark.parametrize("founds", [False, True])
def test_a_new_address_gets_nothing_until_it_is_confirmed(mail_server, client, founds):
    league = {"name": "Fed", "time_zone": "UTC", "address": "https://league.example"}
    page = client.post(founding_path() if founds else "/signup/", ANN | league, follow=True)
    assert Says("link", "on its way", "ann@example.org") in lines_of(page.text)
    [message] = mail_server
    assert "ann-x" not in message.body
    tab = Tab(client, link_in(message))
    assert gets(mail_server) == set()
    tab.press("Confirm it")
    assert gets(mail_server) == {"notice", "reset"}
    assert "Confirm your e-mail" not in client.get("/").text + client.get("/account/").text


def test_whoever_has_a_mistyped_address_cannot_confirm_it(mail_server, client):
    client.post("/signup/", ANN)
    link, stranger = link_in(mail_server[0]), Client()
    assert stranger.post(link).url.startswith("/login/")
    stranger.post("/signup/", ANN | {"username": "stranger"})
    assert stranger.post(link).status_code == 404
    assert gets(mail_server) == set()


def test_an_address_on_file_keeps_its_notices_and_is_asked_to_confirm(mail_server, client):
    client.force_login(make_handler("ann-x", email="ann@example.org"))
    Tab(client, "/account/").press("Save", contact="Ann on the forum")
    assert gets(mail_server) == {"notice"}
    Tab(client, "/").press("Send me a link")
    Tab(client, link_in(mail_server[-1])).press("Confirm it")
    assert gets(mail_server) == {"notice", "reset"}


def test_another_address_starts_afresh(mail_server, client):
    client.post("/signup/", ANN)
    first = link_in(mail_server[0])
    client.post(first)
    reset = reset_path(Handler.objects.get())
    change_address(client, "anne@example.org")
    assert mail_server[-1].to == ["anne@example.org"]
    assert [client.post(link).status_code for link in (first, reset)] == [404, 404]
    assert gets(mail_server) == set()


def test_a_link_runs_out(mail_server, client, settings):
    client.post("/signup/", ANN)
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert "more than a day old" in client.post(link_in(mail_server[0])).text


def test_a_league_with_no_address_can_still_confirm(mail_server, client):
    League.objects.update(address="")
    client.post("/signup/", ANN)
    client.post(link_in(mail_server[0]))
    assert gets(mail_server) == {"notice"}


def test_with_no_mail_server_nobody_is_asked(db, client):
    assert "on its way" not in client.post("/signup/", ANN, follow=True).text
    assert "Confirm your e-mail" not in client.get("/").text + client.get("/account/").text
    assert "sends no e-mail" in client.post("/account/email/", follow=True).text


def test_links_cannot_flood_one_mailbox_or_many(mail_server, client):
    client.post("/signup/", ANN)
    for _ in range(LINKS_TO_A_MAILBOX.most):
        page = client.post("/account/email/", follow=True)
    assert "Try again in" in page.text
    assert len(mail_server) == LINKS_TO_A_MAILBOX.most
    for n in range(LINKS_FOR_AN_ACCOUNT.most):
        tab = change_address(client, f"ann{n}@example.org")
    assert "Try again in" in tab.text
    assert len(mail_server) == LINKS_FOR_AN_ACCOUNT.most


def test_the_sweep_sends_a_link_that_was_dropped(mail_server):
    ann = make_handler("ann", email="ann@example.org")
    ConfirmationMail.objects.create(handler=ann, mail_due_at=timezone.now())
    sweep()
    assert link_in(*mail_server)


@pytest.mark.parametrize("at_other_names", [False, True])
def test_a_reset_lifts_the_lockout_from_another_device_too(handler, at_other_names):
    for n in range((FAILURES_FROM_A_PLACE if at_other_names else TRIES_AT_AN_ACCOUNT).most):
        log_in(f"name {n}" if at_other_names else "handler", "guess")
    assert "Try again in" in log_in().text
    Client(REMOTE_ADDR="192.0.2.9").post(reset_path(handler), NEW)
    assert "match an account" in log_in(password="typo").text
    assert log_in(password=NEW["new_password"]).status_code == 302


def test_a_reset_buys_no_guesses_at_another_account(handler, booker):
    for n in range(FAILURES_FROM_A_PLACE.most):
        log_in(f"name {n}", "guess")
    Client(REMOTE_ADDR="192.0.2.1").post(reset_path(handler), NEW)
    assert "failed logins" in log_in("booker").text
    for _ in range(TRIES_AT_AN_ACCOUNT.most):
        log_in(password="guess")
    assert "tries at a password" in log_in(password=NEW["new_password"]).text


def test_an_older_tab_does_not_put_back_the_old_address(mail_server, client):
    client.post("/signup/", ANN)
    older = Tab(client, "/account/")
    change_address(client, "anne@example.org")
    client.post(link_in(mail_server[-1]))
    assert older.press("Save", contact="On the forum").moved_on
    ann = Handler.objects.get()
    assert (ann.email, ann.contact) == ("anne@example.org", "On the forum")
    assert ann.email_is_confirmed
