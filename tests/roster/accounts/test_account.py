import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile
from django.test import Client

from legion.core.log import record_about
from legion.core.models import League, LogEntry
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from roster.accounts.actions import close_account, give_role
from roster.accounts.models import Handler
from roster.applications.models import Application
from roster.wrestlers.careers import hand_over
from tests.support.people import PASSWORD, make_handler, make_wrestler


@pytest.fixture
def zoe(db, client):
    handler = make_handler("Zoë", email="zoe@example.org", contact="zoe#1234")
    client.force_login(handler)
    return handler


def test_a_new_address_needs_the_password_and_other_details_do_not(client, zoe):
    details = {"email": zoe.email, "contact": "pigeon", "time_zone": "Asia/Tokyo"}
    client.post("/account/", details)
    assert "Enter your password" in client.post("/account/", details | {"email": "a@b.org"}).text
    zoe.refresh_from_db()
    assert (zoe.email, zoe.contact, zoe.wants_email) == ("zoe@example.org", "pigeon", False)
    client.post("/account/", details | {"email": "a@b.org", "password": PASSWORD})
    assert Handler.objects.get().email == "a@b.org"


def test_only_staff_see_contact_details(client, zoe, handler, booker):
    for person in (handler, booker):
        client.force_login(person)
        for path in ("/handlers/", zoe.get_absolute_url()):
            text = client.get(path).text
            assert (zoe.email in text, zoe.contact in text) == (person.is_staff,) * 2


def test_roles_are_logged_and_the_last_commissioner_stays(commissioner, booker):
    with pytest.raises(NotAllowed):
        give_role(actor=booker, handler=booker, role="commissioner")
    with pytest.raises(Refusal, match="needs a commissioner"):
        give_role(actor=commissioner, handler=commissioner, role="booker")
    with pytest.raises(Refusal, match="needs a commissioner"):
        close_account(handler=commissioner)
    give_role(actor=commissioner, handler=booker, role="commissioner")
    give_role(actor=commissioner, handler=commissioner, role="handler")
    assert list(Handler.objects.commissioners()) == [booker]
    assert [entry.own_interest for entry in LogEntry.objects.all()] == [True, False]


def test_a_change_to_the_settings_is_logged(client, commissioner):
    client.force_login(commissioner)
    typed = {"name": "Ringside", "time_zone": "UTC", "sign_up": "closed", "forum": "other"}
    client.post("/settings/", typed | {"has_recaps": "on"})
    assert League.current().sign_up == "closed"
    assert LogEntry.objects.get().summary.endswith("name to “Ringside”, sign-up to “closed”")


def test_the_download_has_all_of_ones_own_and_nothing_of_others(client, zoe, handler):
    wrestler = make_wrestler("Mine", zoe)
    wrestler.portrait.save("mine.webp", ContentFile(b"picture"))
    make_wrestler("Theirs", handler)
    Application.objects.create(handler=zoe, name="Half done")
    notify([zoe], "For Zoë")
    notify([handler], "Theirs too")
    archive = ZipFile(BytesIO(client.get("/account/data/").getvalue()))
    text = archive.read("account.json").decode()
    data = json.loads(text)
    assert data["account"]["contact"] == "zoe#1234"
    assert data["wrestlers"][0]["strategy"] == wrestler.strategy
    assert archive.read(data["wrestlers"][0]["portrait"]) == b"picture"
    assert data["applications"][0]["name"] == "Half done"
    assert data["notices"][0]["subject"] == "For Zoë"
    assert "Theirs" not in text
    assert zoe.password not in text


def test_closing_wipes_the_person_and_keeps_the_history(client, zoe, commissioner):
    wrestler = make_wrestler("Mine", zoe, hp=72, level=2)
    for state in ("draft", "submitted", "changes"):
        Application.objects.create(handler=zoe, name=state, name_key=state, state=state)
    give_role(actor=commissioner, handler=zoe, role="booker")
    elsewhere = Client()
    elsewhere.force_login(zoe)
    assert "current password." in client.post("/account/close/", {"password": "no"}).text
    client.post("/account/close/", {"password": PASSWORD})

    zoe.refresh_from_db()
    wrestler.refresh_from_db()
    assert (zoe.username, zoe.email, zoe.contact) == (f"Former handler {zoe.pk}", "", "")
    assert (wrestler.handler, wrestler.hp, wrestler.ledger.count()) == (None, 72, 1)
    assert [one.state for one in zoe.applications.all()] == ["withdrawn"] * 2
    assert not zoe.notices.exists()
    assert elsewhere.get("/account/").status_code == 302
    log = client.get("/log/").text
    assert "closed their account, leaving Mine" in log
    assert "Zoë" not in log


def test_closing_wipes_the_name_from_the_log_however_it_is_worded(zoe, handler, commissioner):
    namesake = make_wrestler(f"{zoe.username} the Great", handler)
    hand_over(actor=commissioner, wrestler=namesake, to=zoe, reason="A swap")
    hand_over(actor=commissioner, wrestler=namesake, to=handler, reason="And back")
    record_about(commissioner, "had a word with", zoe)
    close_account(handler=zoe)
    assert [entry.summary for entry in LogEntry.objects.order_by("pk")][-4:] == [
        f"handed {namesake} to Former handler {zoe.pk}",
        f"handed {namesake} to {handler.username}",
        f"had a word with Former handler {zoe.pk}",
        "closed their account",
    ]
