import errno
import smtplib
from datetime import timedelta

import pytest
from django.core.mail import EmailMessage
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from legion.core.models import Notice
from legion.core.notices import notify
from legion.core.tasks import mail_notice, resend_due_notices
from legion.ops import checkup, tasks
from legion.ops.backups import keeping
from legion.ops.backups.manifest import Kind
from legion.ops.heartbeats import SILENCE, SWEEP_SILENCE, Part, note_sweep
from legion.ops.models import Failure, Heartbeat
from matches.results.models import Seal
from matches.shows import actions as shows
from tests.support.heartbeats import everything_running
from tests.support.leagues import work_the_queue
from tests.support.people import make_handler
from tests.support.waiting import tasks_of
from tests.wording import Says

SECRET = "hunter2"


@pytest.fixture
def page(client, booker, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    everything_running()
    client.force_login(booker)
    return lambda: client.get(reverse("health")).text


def home(viewer):
    return " ".join(task.text for task in tasks_of(viewer) if task.url == reverse("health"))


def go_quiet(part, how_long):
    Heartbeat.objects.filter(part=part).update(at=F("at") - how_long - timedelta(seconds=1))


def unwell():
    return {sign.name: sign.advice for sign in checkup.signs() if not sign.is_well}


def test_with_nothing_wrong_it_says_so(page, booker, client):
    assert "All is well" in page()
    assert home(booker) == ""
    assert client.get("/healthz/all").text == "ok\n"


def test_a_sweep_from_before_the_clock_was_set_back_is_no_sign_of_life(page, client):
    go_quiet(Part.SWEEP, -timedelta(hours=1))
    assert client.get("/healthz/all").status_code == 503
    note_sweep()
    assert client.get("/healthz/all").status_code == 200


@pytest.mark.parametrize("part", [Part.WORKER, Part.SCHEDULER, Part.LAB])
def test_a_silent_part_is_named_to_staff_and_to_a_monitor(page, booker, handler, client, part):
    go_quiet(part, SILENCE)
    assert list(unwell()) == [f"The {part.label}"]
    assert "1 thing needs attention" in page()
    assert f"no sign of the {part.label}," in home(booker)
    assert home(handler) == ""
    reply = client.get("/healthz/all")
    assert (reply.status_code, reply.text) == (503, f"not ready: {part.label}\n")


def test_a_stalled_sweep_is_blamed_on_the_worker_only_if_the_rest_is_running(page, booker):
    go_quiet(Part.SWEEP, SWEEP_SILENCE)
    assert "seems to be stuck" in unwell()["The sweep"]
    assert "stalled" in home(booker)
    go_quiet(Part.SCHEDULER, SILENCE)
    assert "once the rest is running" in unwell()["The sweep"]
    tasks.sweep()
    assert list(unwell()) == ["The scheduler"]


def test_the_last_backup_is_trouble_once_it_is_overdue_or_failing(page, booker, monkeypatch):
    def file_a_backup(days_ago):
        name = keeping.file_name(Kind.DAILY, timezone.now() - timedelta(days=days_ago))
        keeping.backups_folder().mkdir(exist_ok=True)
        (keeping.backups_folder() / name).touch()

    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    assert "None yet" in page()
    file_a_backup(days_ago=3)
    assert "Overdue" in page()
    assert home(booker) == Says("backup", "overdue")
    file_a_backup(days_ago=0)
    assert all(words in page() for words in ("Up to date", "All is well"))
    monkeypatch.setattr(keeping, "write_backup", fill_the_disk)
    monkeypatch.setattr(keeping, "BETWEEN_BACKUPS", timedelta(0))
    keeping.take_daily_backup()
    assert keeping.latest_failure().cause in page()
    assert home(booker) == Says("backup", "failing")


def test_a_nearly_full_disk_is_trouble(page, booker, monkeypatch):
    monkeypatch.setattr(checkup, "LEAST_FREE_MEGABYTES", 2**50)
    assert "Nearly full" in page()
    assert "nearly full" in home(booker)


def test_a_failing_sweeper_is_one_line_without_its_message_until_it_works(
    page, booker, monkeypatch
):
    faults = [KeyError(SECRET)] * 3

    def polish_belts():
        if faults:
            raise faults.pop()

    monkeypatch.setattr(tasks, "SWEEPERS", (polish_belts,))
    for _ in range(3):
        tasks.sweep()
    assert Failure.objects.get().times == 3
    assert all(words in page() for words in ("“polish belts”", "KeyError", "3 times", "Failing"))
    assert SECRET not in page()
    assert "“polish belts” is failing" in home(booker)
    tasks.sweep()
    assert all(words in page() for words in ("Working again", "All is well"))
    assert home(booker) == ""


def test_a_failing_task_is_recorded_until_it_works(page):
    mail_notice.apply([SECRET], throw=False)
    assert "“mail notice”" in page()
    assert SECRET not in page()
    mail_notice.apply([1])
    assert "All is well" in page()


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (smtplib.SMTPAuthenticationError(535, SECRET), "refused the user name or password"),
        (smtplib.SMTPRecipientsRefused({SECRET: (550, b"no")}), "refused a handler"),
        (ConnectionRefusedError(SECRET), "be reached"),
    ],
)
def test_mail_that_fails_says_why_and_waits(mail_server, page, monkeypatch, error, words):
    def refuse(message):
        raise error

    with monkeypatch.context() as broken:
        broken.setattr(EmailMessage, "send", refuse)
        notify([make_handler("reader", email="reader@example.org", wants_email=True)], "Hello")
    assert all(said in page() for said in (words, "Check EMAIL_URL", "Notices to e-mail: 1"))
    assert SECRET not in page()
    Notice.objects.update(mail_due_at=timezone.now())
    resend_due_notices()
    assert len(mail_server) == 1
    assert "All is well" in page()


def test_rolls_are_listed_while_they_wait_and_when_they_fail(page, fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="locked")
    shows.roll_show(actor=fed.booker, show=show)
    assert "Matches to roll: 2" in page()
    Seal.objects.filter(match=show.matches.first()).update(is_spent=True)
    work_the_queue(show)
    assert "A1 vs. B1, on" in page()
    assert "A2" not in page()
    assert "Matches to roll" not in page()
