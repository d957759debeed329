"""Mail and Discord: each message goes once, and neither holds up a show."""

from threading import Event

import pytest
from django.utils import timezone

from legion.core.models import League, Notice
from legion.core.tasks import mail_notice, resend_due_notices
from matches.stories.models.discord import Post, Webhook
from tests.faults.rigged import local_discord, rigged
from tests.faults.stakes import (
    announce,
    assert_everything_counts_once,
    finish,
)
from tests.support.discord import NUMBER, TOKEN
from tests.support.leagues import Fed
from tests.support.people import make_handler
from tests.support.server import PATIENCE, wait_until

LETTERS = 10


def letters_waiting():
    reader = make_handler("reader", email="reader@example.org", wants_email=True)
    return [
        Notice.objects.create(recipient=reader, subject=f"News {n}", mail_due_at=timezone.now())
        for n in range(LETTERS)
    ]


def test_two_workers_and_two_clocks_send_everything_once(site, smtp, discord_server, monkeypatch):
    # The workers must do the posting, and this process would run the task itself.
    monkeypatch.setattr("matches.stories.tasks.send_on_commit", lambda task: None)
    League(pk=1, name="Ringside", address="https://league.example").save()
    Webhook.objects.create(pk=1, number=NUMBER, token=TOKEN)
    fed = Fed()
    show = announce(fed)
    for notice in letters_waiting():
        site.send(mail_notice, notice.pk)
        site.send(mail_notice, notice.pk)
    site.env |= smtp.env | {"STAND_IN_PORT": str(discord_server.server_address[1])}
    site.start("web", "beat", worker=rigged(local_discord))
    site.start("beat", worker=rigged(local_discord))
    sent = Post.objects.filter(state=Post.State.SENT)
    wait_until(sent.exists, "the card to be posted")
    site.button(fed.booker, f"/shows/{show.pk}/roll/")()
    finish(fed, show)
    wait_until(lambda: sent.count() == 2, "the results to be posted")
    wait_until(lambda: not Notice.objects.exclude(mail_due_at=None).exists(), "the mail to go")

    subjects = sorted(message["Subject"] for message in smtp.messages)
    assert subjects == [f"[Ringside] News {n}" for n in range(LETTERS)]
    assert len(discord_server.messages) == sum(len(post.messages) for post in Post.objects.all())
    assert_everything_counts_once()


def test_rolls_overtake_a_queue_of_mail(site, smtp):
    fed = Fed()
    show = announce(fed)
    site.env |= smtp.env
    site.start("web")
    for notice in letters_waiting():
        site.send(mail_notice, notice.pk)
    site.button(fed.booker, f"/shows/{show.pk}/roll/")()

    hang_up = Event()
    smtp.on_call = lambda: hang_up.wait(PATIENCE)
    [worker] = site.start("worker")
    finish(fed, show)
    assert "Could not send" not in worker.output
    hang_up.set()
    wait_until(lambda: len(smtp.messages) == LETTERS, "the mail to follow")
    assert_everything_counts_once()


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_mail_server_that_hangs_costs_one_wait_and_no_letter(smtp, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = smtp.server_address
    settings.EMAIL_TIMEOUT = 0.1
    hang_up = Event()
    smtp.on_call = lambda: hang_up.wait(PATIENCE)
    letters_waiting()
    resend_due_notices()
    hang_up.set()
    assert Notice.objects.filter(mail_tries=1).count() == 1
    assert Notice.objects.exclude(mail_due_at=None).count() == LETTERS
