"""The commands leave things as they were whenever they can't finish."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from legion.serving.folder import DataFolder
from tests.backups.conftest import legion, succeed
from tests.backups.files import altered, members, pictures, tables
from tests.serving.pausing import PAUSED, pausing
from tests.support.postgres import connect
from tests.support.server import PATIENCE, user_environment
from tests.wording import Says, lines_of

pytestmark = pytest.mark.slow

LOG = "tables/core_logentry.jsonl"


@pytest.fixture
def other(backup, tmp_path):
    """The backup of a league with other pictures."""
    files = dict.fromkeys(pictures(backup)) | {"media/pictures/new.webp": b"new"}

    def forget_old_pictures(manifest):
        for name in pictures(backup):
            del manifest["checksums"][name]

    return altered(backup, tmp_path / "other.zip", files, forget_old_pictures)


class Place:
    """The small league, on the database that the tests are using."""

    def __init__(self, data, env):
        self.data, self.env = data, env

    def run(self, *arguments):
        return legion(*arguments, "--data", self.data, env=self.env)

    def state(self):
        file = self.data.parent / "state.zip"
        assert self.run("backup", file).status == 0
        return tables(file), pictures(file)

    @contextmanager
    def killed_after(self, function, *arguments):
        command = [*pausing(function, self.data.parent / "never"), *arguments, "--data", self.data]
        env = user_environment(self.env)
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout.readline().strip() == PAUSED
                yield
            finally:
                process.kill()
                process.wait(PATIENCE)


@pytest.fixture
def place(data, backup, database_env):
    if database_env:
        succeed("restore", backup, "--data", data, env=database_env)
    return Place(data, database_env)


def test_a_league_is_replaced_only_when_told_and_is_kept(place, other):
    before = place.state()
    refused = place.run("restore", other)
    assert (refused.status, "--overwrite" in refused.err) == (1, True)

    done = place.run("restore", other, "--overwrite")
    [kept] = (place.data / "backups").glob("*-before-restore.zip")
    assert str(kept) in done.out
    assert (tables(kept), pictures(kept)) == before
    assert place.state()[1] == {"media/pictures/new.webp": b"new"}


def test_bad_rows_change_nothing(place, other, tmp_path):
    before, lines = place.state(), members(other)[LOG].splitlines(keepends=True)
    faults = {
        "core_logentry can't be stored": {LOG: b"".join([*lines, lines[0]])},
        "rows, not": {LOG: b"".join(lines[1:])},
        "refers to one that is missing": {"tables/roster_team.jsonl": b""},
    }
    for words, files in faults.items():

        def recount(manifest, files=files):
            manifest["tables"]["roster_team"]["rows"] *= LOG in files

        bad = altered(other, tmp_path / "bad.zip", files, recount)
        done = place.run("restore", bad, "--discard")
        assert (done.status, words in done.err) == (1, True), done.err
    assert not (place.data / ".restoring").exists()
    assert place.state() == before


def test_a_restore_killed_just_before_it_commits_changes_nothing(place, other):
    before = place.state()
    last_step = "legion.ops.backups.restoring.replace_if_committed"
    with place.killed_after(last_step, "restore", other, "--overwrite"):
        pass
    on_disk = {path.read_bytes() for path in (place.data / "media").rglob("*.webp")}
    assert on_disk == set(before[1].values())
    assert place.state() == before
    assert not (place.data / ".restoring").exists()


def test_a_restore_killed_just_after_it_commits_is_finished_by_the_next_start(place, other, serve):
    with place.killed_after(
        "legion.ops.backups.media._has_committed", "restore", other, "--discard"
    ):
        assert not (place.data / "media/pictures/new.webp").exists()
    server = serve(data=place.data, env=place.env)
    assert [path.name for path in (place.data / "media").rglob("*.webp")] == ["new.webp"]
    assert Says("restored", "from a backup") in lines_of(server.get("/log/").text)

    refused = place.run("restore", other, "--overwrite")
    assert (refused.status, "while the site is running" in refused.err) == (1, True)


def test_a_restore_is_refused_while_services_share_the_folder(data, backup):
    with DataFolder(data).shared(), DataFolder(data).shared():
        refused = legion("restore", backup, "--data", data, "--overwrite")
    assert (refused.status, "while the site is running" in refused.err) == (1, True)


def test_a_restore_is_refused_while_postgresql_has_another_client(
    backup, postgres_server, tmp_path
):
    url = postgres_server.new_database()
    with connect(url):
        refused = legion("restore", backup, "--data", tmp_path, env={"DATABASE_URL": url})
    assert (refused.status, "Something else is connected" in refused.err) == (1, True)


def test_a_killed_backup_leaves_the_earlier_one(data, other):
    earlier = other.read_bytes()
    with Place(data, {}).killed_after("legion.ops.backups.taking.last_id", "backup", other):
        pass
    assert other.read_bytes() == earlier
    if sys.platform == "linux":  # elsewhere, a later backup clears it away
        assert not list(other.parent.glob(".*.unfinished"))


@pytest.mark.parametrize(
    ("target", "status", "words"),
    [
        ("legion.sqlite3", 1, "not a backup"),
        ("media/league.zip", 1, "media folder"),
        ("media", 2, "is a folder"),
        ("nowhere/league.zip", 2, "No such file or directory"),
    ],
)
def test_a_backup_is_not_written_just_anywhere(data, target, status, words):
    done = legion("backup", data / target, "--data", data)
    assert (done.status, words in done.err) == (status, True), done.err


def test_a_mistyped_data_folder_is_not_made(tmp_path):
    done = legion("backup", tmp_path / "league.zip", "--data", tmp_path / "typo")
    assert (done.status, "There is no league in" in done.err) == (2, True)
    assert not list(tmp_path.iterdir())
