import pytest
from django.test import Client

from legion.core.models import League
from legion.core.notices import notify
from legion.core.unsubscribing import unsubscribe_path
from roster.accounts.actions import close_account
from roster.accounts.models import Handler
from tests.support.people import make_handler


def test_the_link_in_a_notice_asks_and_then_stops_the_mail_with_no_login(mail_server):
    keen = make_handler("keen", email="keen@example.org")
    notify([keen], "News")
    headers = mail_server[0].message()
    link = headers["List-Unsubscribe"].strip("<>")
    assert mail_server[0].body.endswith(link)
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    stranger, path = Client(enforce_csrf_checks=True), link.removeprefix("https://league.example")
    assert "Stop the e-mails" in stranger.get(path).text
    assert Handler.objects.get().wants_email
    for _ in range(2):
        assert "no longer" in stranger.post(path, {"List-Unsubscribe": "One-Click"}).text
    notify(Handler.objects.all(), "More news")
    assert (len(mail_server), keen.notices.count()) == (1, 2)


def test_a_link_works_for_one_person_at_one_address(db, client):
    one, other = (make_handler(name, email="home@example.org") for name in ("one", "other"))
    path = unsubscribe_path(one)
    wrong = [path.replace(f"/{one.pk}-", f"/{pk}-") for pk in (other.pk, "9" * 30, "%00")]
    for address in [*wrong, f"{path[:-5]}/"]:
        assert client.post(address).status_code == 404
    Handler.objects.filter(pk=one.pk).update(email="new@example.org")
    assert client.post(path).status_code == 404
    assert not Handler.objects.filter(wants_email=False).exists()


@pytest.mark.parametrize("typed", [" 123456789012345678 ", "<@!123456789012345678>"])
def test_a_discord_id_is_checked_kept_and_wiped_with_the_account(client, handler, typed):
    client.force_login(handler)
    for wrong in ("zoe#1234", "1234", "9" * 19, "<@&123456789012345678>", "١" * 18):
        assert "17 to 19 digits" in client.post("/account/", {"discord_id": wrong}).text
    client.post("/account/", {"discord_id": typed})
    handler.refresh_from_db()
    assert (handler.discord_id, handler.wants_reminders) == ("123456789012345678", False)
    close_account(handler=handler)
    assert Handler.objects.get().discord_id == ""


def test_a_long_link_is_not_broken_or_encoded_on_the_wire(mail_server):
    League.objects.update(address=f"https://{'ringside.' * 8}example")
    keen = make_handler("keen", email="keen@example.org")
    notify([keen], "News")
    link = League.current().link_to(unsubscribe_path(keen))
    assert f"<{link}>".encode() in mail_server[0].message().as_bytes()
