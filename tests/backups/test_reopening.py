"""What a restore does to dice and to outboxes."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.utils import timezone

from legion.core.models import Notice
from legion.core.notices import notify
from legion.core.tasks import resend_due_notices
from legion.core.timeline import keep_time
from legion.engine import proof
from legion.ops.backups.archive import Backup
from legion.ops.backups.manifest import Kind
from legion.ops.backups.restoring import restore
from legion.ops.backups.taking import write_backup
from matches.results.corrections import enter_ruling, void_match
from matches.results.models import Outcome, Seal
from matches.shows import actions as shows
from matches.shows.line_ups import give_lucky_word
from matches.shows.models import Match, Show
from matches.stories.models.discord import Post, Webhook
from matches.stories.reminders import remind_of_deadlines
from matches.stories.tasks import keep_discord_posted
from roster.accounts.models import Handler
from tests.backups.files import verifies
from tests.support.leagues import Fed, roll_now
from tests.wording import Says, lines_of

pytestmark = pytest.mark.usefixtures("own_folder", "transactional_db")


def back_up_and_restore():
    file = BytesIO()
    write_backup(file, Kind.MANUAL)
    file.seek(0)
    restore(Backup(file), discard=True)


def test_waiting_dice_are_renewed_and_rolled_ones_stand(client):
    fed = Fed()
    rolled = fed.show(1, "A1 v B1", "A2 v B2", until="rolled")
    voided = rolled.matches.last()
    void_match(actor=fed.booker, match=voided, reason="A slip.", roll_again=False)
    locked = fed.show(2, "A1 v B1 v B2", until="announced")
    three_way = locked.matches.get()
    give_lucky_word(actor=fed["A1"].handler, match=three_way, wrestler=fed["A1"], word="clover")
    shows.lock_show(actor=fed.booker, show=locked)
    enter_ruling(actor=fed.booker, match=three_way, by="forfeit", against=2, reason="Absent.")
    Match.objects.filter(pk=three_way.pk).update(queued_at=timezone.now())
    announced = fed.show(3, "A1 v B1", until="announced")
    before, outcomes = Seal.objects.in_bulk(), list(Outcome.objects.values())

    back_up_and_restore()

    assert list(Outcome.objects.values()) == outcomes
    assert [seal.is_spent for seal in Seal.objects.all()] == [True, True, False, False, False]
    for seal in Seal.objects.all():
        assert (seal.secret == before[seal.pk].secret) == seal.is_spent
        assert seal.commitment == proof.commitment_to(seal.secret)
    waiting = three_way.seals.get()
    assert (waiting.words, waiting.posted_code) == (["clover", ""], waiting.lock_code)
    assert waiting.lock_code in client.get(locked.get_absolute_url()).text
    assert Says("restored", "backup") in lines_of(client.get("/log/").text)

    for show in (rolled, locked, announced):
        roll_now(actor=fed.booker, show=show)
        shows.publish_show(actor=fed.booker, show=show)
    assert [bool(verifies(client, roll)) for roll in Outcome.objects.all()] == [True] * 5


def test_an_overdue_show_waits_for_its_fresh_secrets():
    show = Fed().show(1, "A1 v B1", until="announced")
    Show.objects.filter(pk=show.pk).update(sheet_deadline=timezone.now())
    known = Seal.objects.get().secret

    back_up_and_restore()

    assert not Outcome.objects.exists()
    keep_time()
    assert Outcome.objects.get().seal.secret != known


def test_nothing_old_is_sent_again(channel, mail_server):
    fed = Fed()
    show = fed.show(1, "A1 v B1", until="announced")
    Webhook.objects.create(pk=1, number="1", token="token")
    Handler.objects.update(email="handler@league.example")
    tomorrow = timezone.now() + timedelta(hours=20)
    Show.objects.filter(pk=show.pk).update(sheet_deadline=tomorrow)
    Notice.objects.create(recipient=fed.booker, subject="Old", mail_due_at=timezone.now())
    Post.objects.create(kind=Post.Kind.CARD, show=show, stale_at=tomorrow)

    back_up_and_restore()
    for sweeper in (remind_of_deadlines, resend_due_notices, keep_discord_posted):
        sweeper()

    assert (mail_server, channel.messages) == ([], [])
    assert fed["A1"].handler.notices.filter(subject__contains="was restored").exists()
    notify(Handler.objects.staff(), "New")
    fed.show(2, "A1 v B1", until="announced")
    keep_discord_posted()
    assert "[Ringside] New" in [letter.subject for letter in mail_server]
    assert channel.messages
