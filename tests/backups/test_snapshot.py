"""A backup shows one moment, while the site goes on writing."""

import os
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from django.db import connections

from legion.ops.backups.manifest import Kind
from legion.ops.backups.taking import Everything, write_backup
from roster.wrestlers.models import Wrestler
from roster.wrestlers.portraits import change_portrait, checked_portrait
from tests.backups.files import pictures, tables
from tests.support.leagues import Fed
from tests.support.pictures import picture_bytes
from tests.support.server import PATIENCE


class Interrupted(Everything):
    """Before each table is read, another connection makes a change and commits it."""

    def __init__(self, change):
        self.change = change

    def rows(self, model):
        with ThreadPoolExecutor(1) as writer:
            writer.submit(self._write).result(PATIENCE)
        return super().rows(model)

    def _write(self):
        try:
            self.change()
        finally:
            connections.close_all()


def backed_up(contents=None):
    file = BytesIO()
    write_backup(file, Kind.MANUAL, contents)
    return file


def test_writers_neither_wait_nor_show(transactional_db, own_folder):
    fed = Fed()
    before = tables(backed_up())
    during = tables(backed_up(Interrupted(lambda: fed.sign(f"New {Wrestler.objects.count()}"))))
    assert Wrestler.objects.count() == 4 + len(before)
    assert during == before


def test_a_portrait_that_is_replaced_meanwhile_is_still_there(transactional_db, own_folder):
    fed, picture = Fed(), checked_portrait(BytesIO(picture_bytes()))
    wrestlers = [fed["A1"], fed["B1"]]
    for wrestler in wrestlers:
        change_portrait(wrestler, picture)
    os.utime(wrestlers[0].portrait.path, (0, 0))  # one is old and one is new

    def remove_portraits():
        for wrestler in wrestlers:
            path = wrestler.portrait.name
            if path:
                change_portrait(wrestler, None)
                (own_folder / "media" / path).unlink(missing_ok=True)

    file = backed_up(Interrupted(remove_portraits))
    named = {row["portrait"] for row in tables(file)["roster_wrestler"]} - {""}
    assert len(named) == 2
    assert pictures(file) == {f"media/{name}": picture.content for name in named}
