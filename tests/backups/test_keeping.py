"""The daily backups."""

import os
import shutil
from datetime import timedelta

import pytest
from django.utils import timezone

from legion.core.models import Notice
from legion.ops.backups import keeping
from legion.ops.backups.keeping import kept_backups, latest_backup, latest_failure
from legion.ops.backups.manifest import Kind
from tests.backups.files import tables
from tests.wording import Says, lines_of

pytestmark = pytest.mark.usefixtures("own_folder")


@pytest.fixture
def sweep(db, django_capture_on_commit_callbacks):
    def run():
        with django_capture_on_commit_callbacks(execute=True):
            keeping.keep_backups_current()

    return run


def plant(kind, *, hours_ago):
    keeping.backups_folder().mkdir(exist_ok=True)
    name = keeping.file_name(kind, timezone.now() - timedelta(hours=hours_ago))
    (keeping.backups_folder() / name).write_bytes(b"old")
    return keeping.backups_folder() / name


def test_a_site_with_no_accounts_takes_none(sweep):
    sweep()
    assert latest_backup() is None


@pytest.mark.parametrize(("hours_ago", "taken"), [(23, 0), (25, 1), (-1_000, 1)])
def test_one_is_taken_a_day(sweep, commissioner, hours_ago, taken):
    plant(Kind.DAILY, hours_ago=hours_ago)
    sweep()
    sweep()
    assert len(kept_backups()) == 1 + taken
    assert not latest_backup().is_overdue


def test_seven_are_kept_and_other_files_are_left_alone(sweep, commissioner):
    old = [plant(Kind.DAILY, hours_ago=30 * days) for days in range(1, 10)]
    others = [plant(Kind.BEFORE_UPGRADE, hours_ago=9_000), plant(Kind.MANUAL, hours_ago=9_000)]
    abandoned = keeping.backups_folder() / ".abc.unfinished"
    abandoned.touch()
    assert latest_backup().is_overdue
    sweep()
    assert [path.exists() for path in old] == [True] * 6 + [False] * 3
    assert all(path.exists() for path in others)
    assert not abandoned.exists()
    latest = latest_backup()
    assert (latest.kind, latest.size) == (Kind.DAILY, latest.path.stat().st_size)
    assert tables(latest.path)["roster_handler"][0]["username"] == "commissioner"


def test_a_full_disk_is_told_and_tried_again_later(
    sweep, commissioner, client, monkeypatch, own_folder
):
    old = [plant(Kind.DAILY, hours_ago=30 * days) for days in range(1, 8)]
    with monkeypatch.context() as patch:
        full = shutil.disk_usage(own_folder)._replace(free=2**20)
        patch.setattr(shutil, "disk_usage", lambda folder: full)
        sweep()
        client.force_login(commissioner)
        page = client.post("/office/backups/download/", follow=True).text
    assert "The last backup failed" in page
    assert Says("disk", "50 MB", "needed", "1 MB", "free") in lines_of(page)
    assert Notice.objects.get(recipient=commissioner).subject == "The daily backup failed"

    sweep()
    assert [kept.path for kept in kept_backups()] == old
    os.utime(own_folder / ".backup-failed", (0, 0))
    sweep()
    assert latest_failure() is None
    assert latest_backup().path not in old


def test_it_runs_where_it_holds_up_no_roll(settings):
    task = keeping.take_daily_backup
    assert task.app.amqp.router.route({}, task.name)["queue"].name == settings.LAB_QUEUE
