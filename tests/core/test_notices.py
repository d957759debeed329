import socket
from datetime import timedelta

from django.utils import timezone

from legion.core.log import record
from legion.core.mail import RETRY_MINUTES
from legion.core.models import Notice
from legion.core.notices import notify
from legion.core.tasks import mail_notice
from legion.ops.tasks import sweep
from tests.support.people import make_handler


def test_notices_are_read_one_by_one_or_up_to_the_newest_seen(client, handler):
    client.force_login(handler)
    for subject in ("<b>One", "Two", "Three"):
        notify([handler], subject, link="/rules/")
    three, two, one = Notice.objects.all()
    page = client.get("/notices/").text
    assert "3 new" in page
    assert "&lt;b&gt;One" in page
    assert client.post(f"/notices/{one.pk}/open/").url == "/rules/"
    assert "2 new" in client.get("/").text
    client.post(f"/notices/{two.pk}/read-to-here/")
    assert list(Notice.objects.filter(read_at=None)) == [three]


def test_those_who_want_mail_get_it_once_with_a_one_line_subject(mail_server):
    people = [
        make_handler("keen", email="keen@example.org"),
        make_handler("quiet", email="quiet@example.org", wants_email=False),
        make_handler("unlisted"),
    ]
    for _ in range(2):
        notify(people, "Zoë\r\nBcc: x@example.org", body="Well done", link="/log/", key="once")
    for notice in Notice.objects.all():
        mail_notice(notice.pk)
    sweep()
    [message] = mail_server
    assert message.recipients() == ["keen@example.org"]
    assert message.subject == "[Ringside] Zoë Bcc: x@example.org"
    assert "Well done\n\nhttps://league.example/log/" in message.body


def test_nothing_waits_in_the_outbox_with_no_mail_server(db):
    notify([make_handler("keen", email="keen@example.org")], "News")
    assert Notice.objects.get().mail_due_at is None


def test_the_sweep_sends_what_was_dropped(mail_server):
    keen = make_handler("keen", email="keen@example.org")
    Notice.objects.create(recipient=keen, subject="News", mail_due_at=timezone.now())
    sweep()
    assert len(mail_server) == 1


def test_a_dead_mail_server_is_tried_a_few_times_and_then_left(mail_server, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_PORT = deaf.getsockname()[1]
        notify([make_handler("keen", email="keen@example.org")], "News")
        sweep()
        assert Notice.objects.get().mail_tries == 1
        for _ in range(10):
            waiting = Notice.objects.exclude(mail_due_at=None)
            waiting.update(mail_due_at=timezone.now() - timedelta(seconds=1))
            sweep()
    notice = Notice.objects.get()
    assert (notice.mail_tries, notice.mail_due_at) == (len(RETRY_MINUTES) + 1, None)


def test_the_log_shows_who_what_and_why_but_not_what_is_held(client, booker):
    record(booker, "approved <Ann>", reason="Sound sheet", link="/a/", own_interest=True)
    record(booker, "retired Bo", link="/b/")
    record(booker, "voided a roll", link="/a/", held_for="show 1")
    page = client.get("/log/", {"about": "/a/"}).text
    for words in ("booker", "approved &lt;Ann&gt;", "Sound sheet", "own interest", "<time"):
        assert words in page
    assert "retired" not in page
    assert "voided" not in page
    assert client.get("/log/", {"about": "\0", "page": "9" * 99}).status_code == 200
    client.force_login(booker)
    assert "voided" in client.get("/log/").text
