import pytest

from tests.backups.conftest import succeed
from tests.backups.files import tables
from tests.backups.sample import SAMPLES

pytestmark = pytest.mark.slow


def test_entries_from_the_first_release_each_get_a_revision(database_env, tmp_path):
    place, sample = ("--data", tmp_path / "data"), SAMPLES / "0.1.0.zip"
    succeed("restore", sample, *place, env=database_env)
    succeed("backup", tmp_path / "again.zip", *place, env=database_env)
    entries = tables(sample)["league_writtenentry"]
    revisions = tables(tmp_path / "again.zip")["league_entryrevision"]
    assert entries
    assert sorted((one["entry_id"], one["author_id"], one["text"]) for one in revisions) == [
        (one["id"], one["author_id"], one["text"]) for one in entries
    ]
