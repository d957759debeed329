"""Suspending and banning an account, and undoing it."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from roster.accounts.actions import close_account, give_role
from roster.accounts.bans import bar_account, let_back_in
from roster.accounts.invitations import invite, live_invitation
from roster.accounts.models import Handler, Role
from roster.accounts.passwords import make_reset_link, reset_password, reset_path
from roster.accounts.tokens import make_token
from roster.applications.models import Application
from roster.applications.review import approve_application
from roster.wrestlers.careers import hand_over
from roster.wrestlers.models import Wrestler
from tests.roster.accounts.test_passwords import NEW, log_in
from tests.support.people import make_handler, make_wrestler, sheet_fields
from tests.support.tabs import Tab
from tests.wording import Says, lines_of


def is_in(client):
    return client.get("/account/").status_code == 200


def run_out(handler):
    Handler.objects.filter(pk=handler.pk).update(barred_until=timezone.now() - timedelta(seconds=1))


@pytest.fixture
def office(booker):
    client = Client()
    client.force_login(booker)
    return client


@pytest.mark.parametrize(
    ("kind", "logged", "told"),
    [
        ("ban", "banned handler", "This account is banned."),
        ("suspend", "gave a 7-day suspension to handler", "This account is suspended until "),
    ],
)
def test_the_door_is_shut_with_a_reason_and_opened_again(office, handler, kind, logged, told):
    laptop, phone = log_in().client, log_in().client
    secret = make_token(handler=handler, name="bot", read_only=False)
    bot = Client(headers={"authorization": f"Bearer {secret}"})
    tab = Tab(office, f"/handlers/{handler.pk}/ban/")
    assert tab.press("Show them the door", kind=kind, reason="<b>Spam").moved_on
    assert not is_in(laptop)
    assert all(words in Client().get("/log/").text for words in (logged, "&lt;b&gt;Spam"))
    assert all(words in log_in().text for words in (told, "&lt;b&gt;Spam"))
    assert told not in log_in(password="guess").text

    Tab(office, f"/handlers/{handler.pk}/let-back/").press("Let them back in", reason="Sorry")
    assert is_in(log_in().client)
    assert not is_in(phone)
    assert bot.get("/api/v1/me/").status_code == 401
    assert "lifted the" in Client().get("/log/").text


def test_a_suspension_ends_by_itself(booker, handler):
    bar_account(actor=booker, handler=handler, reason="Cool off", days=1)
    run_out(handler)
    assert is_in(log_in().client)


def test_a_request_that_was_on_its_way_gets_no_login_or_token(client, booker, handler):
    bar_account(actor=booker, handler=handler, reason="Spam")
    client.force_login(handler)
    assert not is_in(client)
    with pytest.raises(Refusal, match="banned"):
        make_token(handler=handler, name="bot", read_only=False)


@pytest.mark.parametrize("typed", [{"reason": " "}, {"days": ""}, {"days": "0"}, {"days": "366"}])
def test_a_slip_in_the_form_bars_nobody(office, handler, typed):
    tab = Tab(office, f"/handlers/{handler.pk}/ban/")
    assert "is-invalid" in tab.press("Show them the door", **{"reason": "Spam"} | typed).text
    assert is_in(log_in().client)


@pytest.mark.parametrize("actor", Role.values)
@pytest.mark.parametrize("target", Role.values)
def test_only_a_higher_role_has_the_say(db, actor, target):
    asked = {"actor": make_handler("a", actor), "handler": make_handler("b", target), "reason": "x"}
    for deed in (bar_account, let_back_in):
        if Role.values.index(actor) > Role.values.index(target):
            deed(**asked)
        else:
            with pytest.raises(NotAllowed):
                deed(**asked)


def test_a_suspended_booker_is_not_staff_meanwhile(commissioner, booker):
    token = invite(actor=booker).token
    bar_account(actor=commissioner, handler=booker, reason="Rigging", days=3)
    assert list(Handler.objects.staff()) == [commissioner]
    assert live_invitation(token) is None
    with pytest.raises(NotAllowed):
        invite(actor=booker)
    run_out(booker)
    assert booker in Handler.objects.staff()
    assert invite(actor=booker)


def test_nothing_is_given_to_a_banned_account(commissioner, handler):
    application = Application.objects.create(
        handler=handler, state=Application.State.SUBMITTED, **sheet_fields("Troll")
    )
    bar_account(actor=commissioner, handler=handler, reason="Spam")
    for gift, details in (
        (give_role, {"handler": handler, "role": Role.COMMISSIONER}),
        (make_reset_link, {"handler": handler}),
        (approve_application, {"application": application}),
        (hand_over, {"wrestler": make_wrestler("Ann"), "to": handler, "reason": "Free"}),
    ):
        with pytest.raises(Refusal, match="suspended or banned"):
            gift(actor=commissioner, **details)


def test_a_reset_link_gives_the_reason_and_no_way_in(client, booker, handler):
    path = reset_path(handler)
    bar_account(actor=booker, handler=handler, reason="Spam")
    assert Says("banned", "Spam") in lines_of(client.post(path, NEW).text)
    with pytest.raises(Refusal, match="banned"):
        reset_password(handler=handler, token=path.split("/")[-2], **NEW)


def test_they_are_mailed_the_news_and_nothing_between(mail_server, booker):
    ann = make_handler("ann", email="ann@example.org")
    bar_account(actor=booker, handler=ann, reason="Spam", days=2)
    notify([ann], "A show is out")
    let_back_in(actor=booker, handler=ann, reason="Sorry")
    assert [message.subject for message in mail_server] == [
        Says("suspended", "2 days"),
        Says("suspension", "lifted"),
    ]


def test_a_hidden_bio_comes_back_except_where_it_was_rewritten(client, booker, handler):
    ann = make_wrestler("Ann", handler, persona="Rude words", hometown="Rude town")
    for days in (3, None):
        bar_account(actor=booker, handler=handler, reason="Abuse", days=days, hide_writing=True)
    for address in (ann.get_absolute_url(), f"/api/v1/wrestlers/{ann.pk}/", "/wrestlers/"):
        assert "Rude" not in client.get(address).text
    assert Wrestler.objects.bookable().get().handler == handler
    Wrestler.objects.update(hometown="Leeds")
    let_back_in(actor=booker, handler=handler, reason="Sorry")
    ann.refresh_from_db()
    assert (ann.persona, ann.hometown, handler.writing_hidden) == ("Rude words", "Leeds", False)


def test_writing_stays_hidden_after_a_suspension_until_staff_show_it(office, booker, handler):
    ann = make_wrestler("Ann", handler, persona="Rude words")
    bar_account(actor=booker, handler=handler, reason="Abuse", days=3, hide_writing=True)
    run_out(handler)
    assert "Staff have hidden your writing" in log_in().client.get("/account/").text
    assert "Rude" not in office.get(ann.get_absolute_url()).text
    Tab(office, f"/handlers/{handler.pk}/let-back/").press("Show it", reason="Served")
    assert "Rude" in office.get(ann.get_absolute_url()).text


def test_closing_the_account_drops_what_was_kept_about_a_ban(booker, handler):
    make_wrestler("Ann", handler, persona="Rude words")
    bar_account(actor=booker, handler=handler, reason="Abuse", hide_writing=True)
    let_back_in(actor=booker, handler=handler, reason="Sorry", show_writing=False)
    close_account(handler=handler)
    assert (handler.barred_for, handler.hidden_bios, handler.writing_hidden) == ("", {}, True)
