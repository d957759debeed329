import shutil
import subprocess
from typing import NamedTuple

import pytest

from tests.backups.sample import call
from tests.support.server import LEGION, PATIENCE, user_environment


class Done(NamedTuple):
    status: int
    out: str
    err: str


def legion(*arguments, env=None, command=(LEGION,), **options):
    done = subprocess.run(
        [*command, *arguments],
        env=user_environment(env),
        capture_output=True,
        timeout=PATIENCE,
        **options,
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return Done(done.returncode, done.stdout.decode("latin-1"), done.stderr.decode())


def succeed(*arguments, **options):
    done = legion(*arguments, **options)
    assert done.status == 0, done.err
    return done.out


@pytest.fixture(scope="session")
def _small_league(tmp_path_factory):
    data = tmp_path_factory.mktemp("sample") / "data"
    call(data, "sample.fill_quickly")
    succeed("backup", data.parent / "sample.zip", "--data", data)
    return data


@pytest.fixture
def data(_small_league, tmp_path):
    """A data folder with a small league, on SQLite."""
    return shutil.copytree(_small_league, tmp_path / "data")


@pytest.fixture
def backup(_small_league):
    """A backup of that league. Don't change it."""
    return _small_league.parent / "sample.zip"


@pytest.fixture
def own_folder(settings, tmp_path):
    """For tests that back up and restore in this process."""
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "media"
    return tmp_path
