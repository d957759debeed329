"""A full disk is named as the cause, and leaves nothing half written."""

import errno
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.test import Client
from django.urls import reverse
from waitress.adjustments import Adjustments

from legion.core import disk
from legion.core.outages import is_disk_full
from legion.ops.failures import cause_of
from legion.serving import channel
from matches.stories.models.pictures import Upload
from tests.support.pictures import upload


def no_room(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.fixture(params=["nameless", "named"])
def folder(request, settings, tmp_path, monkeypatch):
    if request.param == "named":
        monkeypatch.setattr(disk, "_OPEN_FILES", tmp_path / "absent")
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_a_file_is_saved_whole_or_not_at_all(folder):
    class TooBig(ContentFile):
        def chunks(self):
            yield b"half"
            no_room()

    default_storage.save("pictures/a.webp", ContentFile(b"whole"))
    with pytest.raises(OSError, match="No space"):
        default_storage.save("pictures/b.webp", TooBig(b""))
    assert files_in(folder) == ["a.webp"]
    assert (folder / "pictures/a.webp").read_bytes() == b"whole"


def test_the_next_write_clears_away_only_abandoned_drafts(folder):
    for name, age in ((".abcd1234", 7_200), (".in_use00", 5), (".my own notes", 7_200)):
        path = folder / f"{name}.unfinished"
        path.touch()
        os.utime(path, (time.time() - age,) * 2)
    with disk.whole_or_not_at_all(folder / "league.zip"):
        pass
    assert files_in(folder) == [".in_use00.unfinished", ".my own notes.unfinished", "league.zip"]


@pytest.mark.parametrize("accept", ["text/html", "application/json"])
def test_an_upload_is_told_that_the_disk_is_full(handler, folder, monkeypatch, accept):
    client = Client(raise_request_exception=False, headers={"Accept": accept})
    client.force_login(handler)
    monkeypatch.setattr(os, "fsync", no_room)
    reply = client.post(reverse("picture-upload"), {"picture": upload(), "alt": "A belt"})
    assert (reply.status_code, "disk is full" in reply.text) == (503, True)
    assert reply["Content-Type"].startswith(accept)
    assert (files_in(folder), Upload.objects.count()) == ([], 0)


def test_a_full_database_is_a_full_disk(tmp_path):
    with closing(sqlite3.connect(tmp_path / "league.sqlite3")) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.OperationalError) as caught:
            database.execute("CREATE TABLE piece (body)")
    error = OperationalError()
    error.__cause__ = caught.value
    assert cause_of(error) == "The disk is full."
    assert not is_disk_full(OperationalError())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no /dev/full.")
def test_a_body_with_nowhere_to_wait_is_heard_out_and_blames_the_disk(monkeypatch):
    request = channel.Channel.parser_class(Adjustments())
    with suppress(OSError), Path("/dev/full").open("wb") as full:
        monkeypatch.setattr(channel, "SpooledTemporaryFile", lambda _: full)
        for piece in (b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\n\r\n", b"ab", b"cd"):
            request.received(piece)
    assert (request.completed, request.error) == (True, None)
    with pytest.raises(channel.BodyNotKeptError) as caught:
        request.get_body_stream().read(4)
    assert is_disk_full(caught.value)
