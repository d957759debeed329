"""A league goes through `legion backup` and `legion restore`, and nothing is lost."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from django.db.migrations.loader import MigrationLoader

import roster
from tests.backups.conftest import legion, succeed
from tests.backups.files import MANIFEST, members, pictures, tables
from tests.backups.sample import SAMPLES, call
from tests.support.server import PATIENCE, wait_until

pytestmark = pytest.mark.slow

LATER_MIGRATIONS = {
    "9001_change_rows": """[
        migrations.RunPython(
            lambda apps, _: apps.get_model("roster", "Wrestler").objects.create(
                kind="manager", name="Later", name_key="later", handler_id=1
            )
        ),
    ]""",
    "9002_change_tables": """[
        migrations.AddField("wrestler", "motto", models.TextField(default="Onwards")),
        migrations.RenameField("invitation", "label", "purpose"),
    ]""",
}


@pytest.fixture
def later_release(tmp_path):
    """A `command` that runs Legion with two more migrations."""
    folder = shutil.copytree(Path(roster.__file__).with_name("migrations"), tmp_path / "migrations")
    [(_, last)] = MigrationLoader(None).graph.leaf_nodes("roster")
    for name, operations in LATER_MIGRATIONS.items():
        (folder / f"{name}.py").write_text(
            "from django.db import migrations, models\n"
            "class Migration(migrations.Migration):\n"
            f"    dependencies = [('roster', {last!r})]\n"
            f"    operations = {operations}\n"
        )
        last = name
    return sys.executable, Path(__file__).with_name("later_release.py"), tmp_path


def assert_nothing_lost(earlier, later):
    """A restore logs, gives due notices, tells the Lab and renews seals. All else is equal."""
    added_to = ("core_logentry", "core_notice", "lab_change")
    before, after = tables(earlier), tables(later)
    for name, rows in before.items():
        found = after.get(name, [])
        if name in (*added_to, "auth_permission", "django_content_type"):
            found = found[: len(rows)]
        assert len(found) == len(rows), name
        for row, same in zip(rows, found, strict=True):
            renewed = ("cast_is_told",) if name == "stories_piece" else ()
            if name == "matches_seal" and not row["is_spent"]:
                assert row["secret"] != same["secret"]
                renewed = ("secret", "commitment", "lock_code", "posted_code")
            kept = [column for column in row if column not in renewed]
            assert [same[column] for column in kept] == [row[column] for column in kept], name
    assert pictures(later) == pictures(earlier)
    assert len(pictures(earlier)) == 2


def test_from_sqlite_to_postgresql_and_back(postgres_server, tmp_path):
    backup = max(SAMPLES.glob("*.zip"))
    postgres = {"DATABASE_URL": postgres_server.new_database()}
    succeed("restore", backup, "--data", tmp_path / "there", env=postgres)
    piped = succeed("backup", "-", "--data", tmp_path / "there", env=postgres).encode("latin-1")
    succeed("restore", "-", "--data", tmp_path / "back", input=piped)
    succeed("backup", tmp_path / "again.zip", "--data", tmp_path / "back")

    assert_nothing_lost(backup, tmp_path / "again.zip")
    call(tmp_path / "there", "sample.prove_that_it_works", postgres)
    call(tmp_path / "back", "sample.prove_that_it_works")
    if os.name == "posix":
        assert (tmp_path / "again.zip").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.zip")), ids=lambda path: path.stem)
def test_each_releases_sample_restores_whole(sample, database_env, tmp_path):
    succeed("restore", sample, "--data", tmp_path / "data", env=database_env)
    succeed("backup", tmp_path / "again.zip", "--data", tmp_path / "data", env=database_env)
    assert_nothing_lost(sample, tmp_path / "again.zip")
    call(tmp_path / "data", "sample.prove_that_it_works", database_env)


def test_a_later_release_migrates_it_forward_and_an_earlier_one_refuses(
    backup, later_release, database_env, tmp_path
):
    place, later = ("--data", tmp_path / "data"), tmp_path / "later.zip"
    succeed("restore", backup, *place, env=database_env, command=later_release)
    succeed("backup", later, *place, env=database_env, command=later_release)

    wrestlers = tables(later)["roster_wrestler"]
    names = [row["name"] for row in tables(backup)["roster_wrestler"]]
    assert [row["name"] for row in wrestlers] == [*names, "Later"]
    assert {row["motto"] for row in wrestlers} == {"Onwards"}
    manifest = json.loads(members(later)[MANIFEST])
    assert "purpose" in manifest["tables"]["roster_invitation"]["columns"]

    refused = legion("restore", later, "--data", tmp_path / "other")
    assert (refused.status, "newer release" in refused.err) == (1, True)

    # Going back to this release: it can't back up a database that it doesn't know.
    refused = legion("restore", backup, *place, "--overwrite", env=database_env)
    assert (refused.status, "--discard" in refused.err) == (1, True)
    succeed("restore", backup, *place, "--discard", env=database_env)
    succeed("backup", later, *place, env=database_env)
    assert_nothing_lost(backup, later)


def test_serve_takes_one_before_migrating_and_one_daily(serve, data, backup, later_release):
    server = serve(data=data, command=later_release)
    [before] = (data / "backups").glob("*-before-upgrade.zip")
    assert str(before) in server.output
    assert tables(before) == tables(backup)

    daily = wait_until(lambda: next((data / "backups").glob("*-daily.zip"), None), "a backup")
    assert "motto" in tables(daily)["roster_wrestler"][0]


def test_no_upgrade_is_made_without_a_backup(serve, data, later_release):
    (data / "backups").write_text("in the way")
    server = serve(data=data, command=later_release, wait=False)
    assert server.process.wait(PATIENCE) == 2
    assert "no backup could be made" in server.output
    assert serve(data=data).get("/").status == 200, "The earlier release must still open it."
