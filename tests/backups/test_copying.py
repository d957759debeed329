"""The copy off the server: in a folder, and in buckets that misbehave."""

import os
import stat
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone

from legion.core.models import LogEntry
from legion.ops.backups import copying, keeping, places
from legion.ops.backups.copies import MOST_COPIES, choose_copy, copies_in
from legion.ops.backups.download import download_backup
from legion.ops.backups.manifest import Kind
from legion.ops.backups.places import Folder
from legion.ops.checkup import backup_copy
from legion.ops.feature import copy_reminder, to_dos
from legion.ops.models import DemoMark
from legion.serving.copy_place import copy_place
from legion.serving.errors import StartupError
from legion.serving.folder import DataFolder
from matches.stories.models.discord import Channel, Post, Webhook
from roster.accounts.models import Handler
from tests.support.buckets import KEY_ID, SECRET_KEY, bucket_env

pytestmark = pytest.mark.usefixtures("own_folder")

NOWHERE = bucket_env("http://127.0.0.1:1")


@pytest.fixture
def name_place(settings, own_folder, monkeypatch):
    monkeypatch.setattr(copying, "_STARTED_AT", timezone.now() - timedelta(days=1))

    def name(env):
        for variable, value in env.items():
            monkeypatch.setenv(variable, str(value))
        settings.BACKUP_COPY = copy_place(DataFolder(own_folder))
        return settings.BACKUP_COPY

    return name


@pytest.fixture
def folder(name_place, tmp_path_factory):
    return name_place({"LEGION_BACKUP_COPY": tmp_path_factory.mktemp("other disk")})


@pytest.fixture
def daily(commissioner):
    return keeping.keep_backup(Kind.DAILY)


@pytest.fixture
def sweep(db, django_capture_on_commit_callbacks):
    def run():
        with django_capture_on_commit_callbacks(execute=True):
            copying.keep_copies_current()

    return run


def age(path, **how_long):
    then = (timezone.now() - timedelta(**how_long)).timestamp()
    os.utime(path, (then, then))


def plant(folder, league, kind=Kind.DAILY):
    """A full set of old copies, oldest first."""
    days = range(10, 10 + MOST_COPIES[Kind.DAILY])
    paths = [folder.path / f"legion-202001{day}T000000Z-{kind}-{league}.zip" for day in days]
    for path in paths:
        path.write_bytes(b"old")
    return paths


def test_each_backup_is_copied_once_and_privately(folder, daily, sweep, commissioner, client):
    keeping.keep_backup(Kind.BEFORE_UPGRADE)
    assert backup_copy().state == "Waiting"
    sweep()
    copies = {copy.kind: folder.path / copy.name for copy in copies_in(folder)}
    assert set(copies) == {Kind.DAILY, Kind.BEFORE_UPGRADE}
    assert copies[Kind.DAILY].read_bytes() == daily.read_bytes()
    assert os.name == "nt" or stat.S_IMODE(copies[Kind.DAILY].stat().st_mode) == 0o600
    copies[Kind.DAILY].unlink()
    sweep()
    assert not copies[Kind.DAILY].exists()
    client.force_login(commissioner)
    assert 'off the server <span class="chip">Up to date' in client.get("/office/health/").text


def test_with_no_place_there_is_no_trace(daily, sweep, commissioner, client):
    sweep()
    client.force_login(commissioner)
    assert "off the server" not in client.get("/office/health/").text
    assert not list(keeping.backups_folder().glob(".copy*"))


def test_only_this_leagues_old_copies_go_and_only_after_a_good_one(
    folder, daily, sweep, monkeypatch
):
    sweep()
    [first] = copies_in(folder)
    folder.delete(first.name)
    copying._note(daily.stem).unlink()
    ours = plant(folder, first.league)
    others = [*plant(folder, "0" * 12), *plant(folder, first.league, Kind.BEFORE_UPGRADE)]
    for name in ("legion-20190101T000000Z-daily.zip", f"{ours[0].name}.bak", "taxes.zip"):
        others.append(folder.path / name)
        others[-1].touch()

    with monkeypatch.context() as patch:
        patch.setattr(Folder, "read", lambda *_: iter([daily.read_bytes()[:-1]]))
        sweep()
    assert "read back" in backup_copy().advice
    assert set(folder.path.iterdir()) == {*ours, *others}

    age(copying._note("failed"), minutes=61)
    sweep()
    assert set(folder.path.iterdir()) == {folder.path / first.name, *ours[1:], *others}


def test_a_backup_is_filed_under_the_league_that_is_in_it(folder, daily, sweep):
    Handler.objects.update(joined_at=timezone.now())  # as if another had been restored
    keeping.keep_backup(Kind.BEFORE_UPGRADE)
    sweep()
    assert len({copy.league for copy in copies_in(folder)}) == 2
    with pytest.raises(ValueError, match="several leagues") as refusal:
        choose_copy(folder, None)
    for copy in copies_in(folder):
        assert copy.name in str(refusal.value)
        assert choose_copy(folder, copy.name) == copy


def test_the_demo_is_not_copied(folder, commissioner, sweep):
    DemoMark.objects.create()
    keeping.keep_backup(Kind.DAILY)
    sweep()
    assert (copies_in(folder), backup_copy().state) == ([], "None yet")


def test_a_missing_folder_is_told_not_made_and_tried_later(
    folder, daily, sweep, commissioner, client
):
    folder.path.rmdir()
    sweep()
    assert not folder.path.exists()
    client.force_login(commissioner)
    assert "mounted" in client.get("/office/health/").text
    assert "off the server is failing" in to_dos(commissioner, None)[0].text
    folder.path.mkdir()
    sweep()
    assert not copies_in(folder)
    age(copying._note("failed"), minutes=61)
    sweep()
    assert (len(copies_in(folder)), backup_copy().is_well) == (1, True)


def test_a_restart_tries_again_at_once(folder, daily, sweep, monkeypatch):
    folder.path.rmdir()
    sweep()
    folder.path.mkdir()
    monkeypatch.setattr(copying, "_STARTED_AT", timezone.now())
    sweep()
    assert backup_copy().state == "Up to date"


def test_the_staff_channel_hears_of_a_failed_backup_or_copy(folder, commissioner, monkeypatch):
    Webhook.objects.create(pk=Channel.STAFF, number="1", token="unused")
    with monkeypatch.context() as patch:
        patch.setattr(keeping, "write_backup", Mock(side_effect=OSError("The disk is full")))
        keeping.take_daily_backup()
    assert Post.objects.filter(channel=Channel.STAFF).count() == 1
    keeping.keep_backup(Kind.DAILY)
    folder.path.rmdir()
    copying.copy_backups()
    assert Post.objects.filter(channel=Channel.STAFF).count() == 2


def test_a_damaged_backup_is_not_sent(folder, daily, sweep):
    daily.write_bytes(daily.read_bytes()[:-50])
    sweep()
    assert daily.name in backup_copy().advice
    assert not copies_in(folder)


def test_a_copy_that_never_ends_is_overdue(folder, daily):
    daily.rename(daily.with_name("legion-20200101T000000Z-daily.zip"))
    copying.keep_copies_current()  # with no commit, the task never runs
    assert backup_copy().state == "Waiting"
    age(copying._note("asked"), hours=7)
    assert (backup_copy().state, backup_copy().is_well) == ("Overdue", False)


@pytest.mark.parametrize(
    ("status", "cause"), [(403, "keys"), (400, "refused"), (429, "busy"), (None, "in time")]
)
def test_a_buckets_failure_is_told_without_its_keys(
    name_place, bad_bucket, daily, sweep, monkeypatch, caplog, status, cause
):
    if status is None:
        monkeypatch.setattr(places, "SECONDS_FOR_A_PIECE", 0.2)
    bad_bucket.status = status
    name_place(bucket_env(bad_bucket.url))
    sweep()
    told = backup_copy().advice
    assert cause in told
    assert not any(key in told + caplog.text for key in (KEY_ID, SECRET_KEY))
    assert (len(bad_bucket.requests) > 1) == (status == 429)
    name_place({"LEGION_BACKUP_SECRET_KEY": "corrected"})
    assert backup_copy().state == "Waiting"


def test_another_programs_settings_are_ignored(name_place, bad_bucket, tmp_path):
    bad_bucket.status = 403
    theirs = {"AWS_ENDPOINT_URL_S3": "http://127.0.0.1:1", "AWS_SESSION_TOKEN": "theirs"}
    with pytest.raises(OSError, match="keys"):
        name_place(bucket_env(bad_bucket.url) | theirs).put("name", tmp_path)
    [request] = bad_bucket.requests
    assert KEY_ID in request["Authorization"]
    assert "theirs" not in str(request)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        *(("COPY", value) for value in ("backups", "s3://", "s3:/ring", "gs://ring", "~nobody-x")),
        *(("COPY", value) for value in ("s3://ring/../x", f"s3://{KEY_ID}:{SECRET_KEY}@ring")),
        *(
            ("ENDPOINT", value)
            for value in ("", "localhost", "http://127.0.0.1:99999", "http://:1")
        ),
        *(("ENDPOINT", value) for value in ("http://127.0.0.999", f"http://{KEY_ID}@localhost")),
        ("REGION", "the moon"),
        ("KEY_ID", ""),
        ("SECRET_KEY", ""),
        ("SECRET_KEY", f"“{SECRET_KEY}”"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(name_place, setting, value):
    with pytest.raises(StartupError, match=f"LEGION_BACKUP_{setting}") as refusal:
        name_place(NOWHERE | {f"LEGION_BACKUP_{setting}": value})
    assert not any(key in str(refusal.value) for key in (KEY_ID, SECRET_KEY))


@pytest.mark.skipif(os.name == "nt", reason="Links need privileges on Windows.")
def test_a_folder_among_the_leagues_own_is_refused(name_place, own_folder, tmp_path_factory):
    elsewhere, pictures = tmp_path_factory.mktemp("elsewhere"), tmp_path_factory.mktemp("pictures")
    (elsewhere / "link").symlink_to(own_folder)
    (own_folder / "media").symlink_to(pictures)
    for path in (own_folder, own_folder / "backups", elsewhere / "link" / "x", pictures / "x"):
        with pytest.raises(StartupError, match="outside"):
            name_place({"LEGION_BACKUP_COPY": path})


def test_the_commissioner_is_reminded_after_30_days(commissioner, booker, folder, sweep):
    def reminded(viewer=commissioner):
        return [to_do.url for to_do in copy_reminder(viewer, None)] == ["/office/backups/"]

    def days_ago(days):
        return timezone.now() - timedelta(days=days)

    Handler.objects.update(joined_at=days_ago(29))
    assert not reminded()
    Handler.objects.filter(pk=booker.pk).update(joined_at=days_ago(31))
    assert reminded()
    assert not reminded(booker)

    download_backup(actor=commissioner).close()
    assert not reminded()
    LogEntry.objects.update(at=days_ago(31))
    keeping.keep_backup(Kind.DAILY)
    assert reminded()

    sweep()
    assert not reminded()
    age(copying._departure_note(), days=31)
    assert reminded()
    DemoMark.objects.create()
    assert not reminded()
