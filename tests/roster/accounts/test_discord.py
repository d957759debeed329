"""Logging in with Discord, against a stand-in."""

import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.messages import get_messages
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from legion.core.models import League
from legion.core.refusals import Refusal
from roster.accounts.actions import close_account, update_account
from roster.accounts.bans import bar_account
from roster.accounts.discord.actions import link_discord, unlink_discord
from roster.accounts.discord.oauth import DiscordUser
from roster.accounts.invitations import invite, revoke_invitation
from roster.accounts.models import Handler
from roster.accounts.passwords import make_reset_link
from roster.accounts.views.discord import VISITS
from tests.support.discord_login import CLIENT_SECRET, MAX, ZOE
from tests.support.people import PASSWORD, make_handler

LOG_IN, SIGN_UP = "/login/discord/", "/login/discord/signup/"
LINK, UNLINK, CONFIRM = (f"/account/discord/{word}/" for word in ("link", "unlink", "confirm"))
NEW_PASSWORD = "top-rope-1987"


@pytest.fixture
def visit(discord_login, client):
    """Presses a button, authorizes at Discord, and gives the site's answer to the return."""

    def go(button=LOG_IN, user=ZOE, browser=client, **data):
        return browser.get(discord_login.consent(browser.post(button, data).url, user))

    return go


@pytest.fixture
def zoe(discord_login):
    """Linked, and with no password."""
    zoe = Handler.objects.create_user("Zoe")
    link_discord(handler=zoe, user=DiscordUser(ZOE["id"], ZOE["username"]))
    return zoe


def said(reply):
    return " ".join(map(str, get_messages(reply.wsgi_request)))


def later(monkeypatch, minutes):
    then = timezone.now() + timedelta(minutes=minutes)
    monkeypatch.setattr(timezone, "now", lambda: then)


def test_a_league_without_it_shows_no_trace(client, commissioner):
    pages = [client.get("/login/"), client.get("/signup/")]
    client.force_login(commissioner)
    pages += [client.get("/account/"), client.get("/settings/")]
    for page in pages:
        assert "with Discord" not in page.text
        assert "form-action 'self';" in page["Content-Security-Policy"]
    for path in (LOG_IN, SIGN_UP, LINK, UNLINK, CONFIRM, "/login/discord/return/"):
        assert client.post(path).status_code == 404


def test_a_newcomer_picks_a_name_and_waits_like_any_other(visit, client, discord_login):
    namesake = make_handler("Zoe.Slams", discord_id=ZOE["id"])
    assert "Sign up with Discord" in client.get("/signup/").text
    assert visit(next="/roster/").url == SIGN_UP
    assert not get_user(client).is_authenticated
    assert 'value="zoe.slams2"' in client.get(SIGN_UP).text
    assert "is taken" in client.post(SIGN_UP, {"username": "Newcomer 7"}).text
    assert client.post(SIGN_UP, {"username": "Zoe"}).url == "/roster/"
    zoe = get_user(client)
    assert (zoe.username, zoe.discord_id, zoe.discord_is_linked) == ("Zoe", ZOE["id"], True)
    assert (zoe.has_usable_password(), zoe.is_trusted, zoe.came_uninvited) == (False, False, True)
    namesake.refresh_from_db()
    assert (namesake.discord_id, namesake.notices.count()) == ("", 1)
    [token] = discord_login.tokens
    kept = [*Handler.objects.values(), *(one.get_decoded() for one in Session.objects.all())]
    assert token not in str(kept)


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/roster/?a=1", "/roster/?a=1"), ("//example.org/", "/")]
)
def test_a_linked_handler_logs_in_even_when_sign_up_is_closed(visit, client, zoe, wanted, reached):
    League.objects.update(sign_up="closed")
    assert "isn't taking new handlers" in said(visit(user=MAX))
    assert visit(user=ZOE | {"username": "renamed"}, next=wanted).url == reached
    assert (get_user(client), get_user(client).discord_name) == (zoe, "renamed")


def test_an_invitation_is_needed_until_the_account_is_made(visit, client, booker):
    League.objects.update(sign_up="invited")
    assert "by invitation" in said(visit())
    revoked, good = invite(actor=booker), invite(actor=booker)
    assert f'name="invitation" value="{good.token}"' in client.get(good.get_absolute_url()).text
    visit(invitation=revoked.token)
    revoke_invitation(actor=booker, invitation=revoked)
    assert "revoked" in client.post(SIGN_UP, {"username": "Zoe"}).text
    visit(invitation=good.token)
    client.post(SIGN_UP, {"username": "Zoe"})
    good.refresh_from_db()
    assert (get_user(client).is_trusted, good.uses) == (True, 1)


def test_a_ban_holds_and_cannot_be_shed(visit, client, zoe, booker):
    bar_account(actor=booker, handler=zoe, reason="Spam")
    assert "banned. The reason given: Spam" in said(visit())
    assert not get_user(client).is_authenticated
    for leave in (unlink_discord, close_account):
        with pytest.raises(Refusal, match="banned"):
            leave(handler=zoe)


def test_unlinking_just_before_a_ban_is_no_way_back(visit, client, handler, booker):
    link_discord(handler=handler, user=DiscordUser(ZOE["id"], "zoe"))
    unlink_discord(handler=handler)
    assert visit().url == SIGN_UP
    bar_account(actor=booker, handler=handler, reason="Spam")
    assert "suspended or banned" in client.post(SIGN_UP, {"username": "Zoe"}).text
    assert not Handler.objects.filter(username="Zoe").exists()
    assert "suspended or banned" in said(visit(browser=Client()))


def test_linking_and_unlinking_take_the_password(visit, client, handler, zoe):
    client.force_login(handler)
    assert client.post(LINK, {"password": "wrong"}).context["form"].errors["password"]
    assert "another handler" in said(visit(LINK, ZOE, password=PASSWORD))
    visit(LINK, MAX, password=PASSWORD)
    visit(user=MAX, browser=(phone := Client()))
    assert get_user(phone) == handler
    assert "max_power" in handler.notices.get().subject
    assert client.post(UNLINK, {"password": "wrong"}).context["form"].errors["password"]
    client.post(UNLINK, {"password": PASSWORD})
    assert visit(user=MAX, browser=Client()).url == SIGN_UP


def test_nobody_unlinks_their_only_way_in(client, zoe):
    client.force_login(zoe)
    assert client.post(UNLINK).url == "/account/password/"
    with pytest.raises(Refusal, match="only way in"):
        unlink_discord(handler=zoe)


def test_a_proved_id_is_neither_overtyped_nor_claimed(client, zoe, handler):
    rest = {"email": "", "contact": "", "time_zone": "", "wants_email": 1, "wants_reminders": 1}
    for who, typed in ((zoe, MAX["id"]), (zoe, ""), (handler, ZOE["id"])):
        with pytest.raises(Refusal, match="proved"):
            update_account(handler=who, discord_id=typed, **rest)
    client.force_login(zoe)
    client.post("/account/", {"contact": "The forum"})
    zoe.refresh_from_db()
    assert (zoe.contact, zoe.discord_id) == ("The forum", ZOE["id"])


GUARDED = {
    "/account/": ({"email": "zoe@example.org"}, lambda zoe: zoe.email),
    "/account/password/": ({"new_password": NEW_PASSWORD}, Handler.has_usable_password),
    "/account/tokens/": ({"name": "Bot", "access": "read"}, lambda zoe: zoe.api_tokens.exists()),
    "/account/close/": ({}, lambda zoe: not zoe.is_active),
}


@pytest.mark.parametrize("path", GUARDED)
def test_a_fresh_visit_stands_in_for_the_password(visit, client, zoe, monkeypatch, path):
    data, is_done = GUARDED[path]

    def works(browser=client):
        browser.post(path, data)
        return bool(is_done(Handler.objects.get(pk=zoe.pk)))

    visit()
    assert "Confirm with Discord" in client.get(path).text
    assert not works()
    assert "isn't the one linked" in said(visit(CONFIRM, MAX))
    assert not works()
    visit(CONFIRM)
    later(monkeypatch, 6)
    assert not works()
    assert visit(CONFIRM, next=path).url == path
    (borrowed := Client()).force_login(zoe)
    assert not works(borrowed)
    assert works()


def test_a_visit_is_no_substitute_for_a_password_that_exists(visit, client, handler):
    link_discord(handler=handler, user=DiscordUser(ZOE["id"], "zoe"))
    visit()
    assert "it is you" in said(visit(CONFIRM))
    client.post("/account/", {"email": "zoe@example.org"})
    assert get_user(client).email == ""


def test_with_discord_turned_off_a_reset_link_lets_them_in(client, zoe, commissioner, settings):
    settings.DISCORD_CLIENT_ID = ""
    client.force_login(commissioner)
    assert "needs a reset link" in client.get("/handlers/").text
    client.force_login(zoe)
    assert "for a reset link" in client.get("/account/password/").text
    client.logout()
    client.post(make_reset_link(actor=commissioner, handler=zoe), {"new_password": NEW_PASSWORD})
    assert (get_user(client), get_user(client).discord_is_linked) == (zoe, False)
    assert get_user(client).check_password(NEW_PASSWORD)


@pytest.mark.parametrize("how", ["reset", "change"])
def test_a_link_made_with_a_stolen_password_ends_with_it(visit, client, handler, how):
    (thief := Client()).force_login(handler)
    visit(LINK, MAX, thief, password=PASSWORD)
    client.force_login(handler)
    handler.refresh_from_db()
    path = make_reset_link(actor=None, handler=handler) if how == "reset" else "/account/password/"
    assert "Discord will be unlinked" in client.get(path).text
    client.post(path, {"password": PASSWORD, "new_password": NEW_PASSWORD})
    assert (get_user(client), get_user(thief).is_authenticated) == (handler, False)
    assert visit(user=MAX, browser=thief).url == SIGN_UP


def test_a_first_password_keeps_the_link_that_vouched_for_it(visit, client, zoe):
    visit()
    visit(CONFIRM)
    assert "unlinked" not in client.get("/account/password/").text
    client.post("/account/password/", {"new_password": NEW_PASSWORD})
    zoe.refresh_from_db()
    assert (zoe.check_password(NEW_PASSWORD), zoe.discord_is_linked) == (True, True)


def test_a_return_counts_once_in_its_own_browser_and_in_time(
    discord_login, client, zoe, handler, monkeypatch
):
    def set_out():
        return discord_login.consent(client.post(LOG_IN).url, ZOE)

    def is_stale(address, browser=client):
        reply = browser.get(address)
        return "has run out" in said(reply) and get_user(browser) != zoe

    address = set_out()
    assert is_stale(address, Client())
    assert is_stale(address + "x")
    assert is_stale(address.partition("&")[0])
    assert not is_stale(address)
    client.logout()
    assert is_stale(address)
    assert is_stale(f"{address.partition('&')[0]}&{set_out().partition('&')[2]}")
    address = set_out()
    later(monkeypatch, 16)
    assert is_stale(address)


def test_a_visit_to_log_in_links_nothing(discord_login, client, handler):
    address = discord_login.consent(client.post(LOG_IN).url, ZOE)
    client.post("/login/", {"username": "handler", "password": PASSWORD})
    assert "has run out" in said(client.get(address))
    assert not get_user(client).discord_is_linked


def test_cancelling_at_discord(discord_login, client):
    address = discord_login.consent(client.post(LOG_IN).url, ZOE)
    assert "cancelled" in said(client.get(address.replace("code=", "error=access_denied&x=")))


NONSENSE = [b"<html>", b"\xff", b"[" * 60_000, [], None, {}, {"access_token": "a\nb"}]
TROUBLE = [
    ([(429, {"retry_after": 2})], "slow down"),
    ([None, (502, b"<html>")], "fault (502)"),
    ([(401, {"error": "invalid_client"})], "client id or secret"),
    ([(400, {"error_description": 'Invalid "redirect_uri" in request.'})], "redirect address"),
    ([None, (403, {})], "refused (403)"),
    (["silence"], "in time"),
    ([None, "hang up"], "couldn't be reached"),
    *(([(200, body)], "no sense") for body in NONSENSE),
    *(([None, (200, body)], "no sense") for body in NONSENSE),
    *(([None, (200, ZOE | odd)], "no sense") for odd in ({"id": 5}, {"id": ""})),
    *(([None, (200, ZOE | {"username": odd})], "no sense") for odd in ("", "\0", ["a"], "a" * 33)),
]


def test_trouble_at_discord_is_named(discord_login, visit, zoe, caplog):
    for script, words in TROUBLE:
        discord_login.script, browser = list(script), Client()
        discord_login.patience = 0.05 if "silence" in script else 20
        reply = visit(browser=browser)
        assert words in said(reply), script
        assert (reply.url, get_user(browser).is_authenticated) == ("/login/", False)
        assert CLIENT_SECRET not in said(reply) + caplog.text


def test_the_redirect_is_the_leagues_address(discord_login, client, commissioner):
    League.objects.update(address="https://testserver:8443")
    registered = "https://testserver:8443/login/discord/return/"
    assert discord_login.consent(client.post(LOG_IN).url, ZOE).startswith(registered)
    assert "only at https://testserver:8443" in said(client.post(LOG_IN, HTTP_HOST="localhost"))
    client.force_login(commissioner)
    assert registered in client.get("/settings/").text
    League.objects.update(address="")
    assert "needs the site's address" in said(Client().post(LOG_IN))


def test_visits_are_limited(discord_login, client):
    for _ in range(VISITS.most):
        VISITS.spend("127.0.0.1")
    assert "The limit is" in said(client.post(LOG_IN))


def test_the_name_is_shown_by_choice_and_only_to_members(client, zoe, handler, booker):
    def readers():
        for who in (None, handler, booker):
            client.force_login(who) if who else client.logout()
            if "zoe.slams" in client.get(zoe.get_absolute_url()).text:
                yield who

    assert list(readers()) == []
    client.force_login(zoe)
    client.post("/account/", {"shows_discord_name": "on"})
    assert list(readers()) == [booker]


def test_it_is_personal_data_and_goes_with_the_account(visit, client, zoe):
    client.force_login(zoe)
    archive = zipfile.ZipFile(io.BytesIO(client.get("/account/data/").getvalue()))
    assert json.loads(archive.read("account.json"))["account"]["discord_name"] == "zoe.slams"
    close_account(handler=zoe)
    row = str(Handler.objects.values().get())
    assert ZOE["id"] not in row
    assert "zoe.slams" not in row
    assert visit(browser=Client()).url == SIGN_UP
