"""Losing the server, and getting the league back from a real S3-compatible one."""

import json
import os
import tracemalloc

import pytest

from legion.ops.backups.copies import copies_in
from legion.ops.backups.places import PIECE_MEGABYTES, PRIVACY_CHECK, Bucket
from tests.backups.conftest import legion, succeed
from tests.backups.files import tables
from tests.faults.rigged import hurried_clock, rigged
from tests.support.buckets import KEY_ID, SECRET_KEY, bucket_env
from tests.support.server import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def bucket(s3_server):
    return Bucket(s3_server.new_bucket(), "our/fed", s3_server.url, "us-east-1", KEY_ID, SECRET_KEY)


def test_a_lost_league_comes_back_on_an_empty_machine(
    s3_server, bucket, serve, data, backup, tmp_path
):
    env, new = bucket_env(s3_server.url, bucket.name), tmp_path / "new"
    lost = serve(data=data, env=env, command=rigged(hurried_clock))
    wait_until((data / ".backup-left").exists, "the copy to be checked")
    lost.kill()
    [copy] = copies_in(bucket)
    assert s3_server.status_for_a_stranger(f"/{bucket.name}/our/fed/{copy.name}") == 403
    assert copy.name in succeed("restore", "--list-copies", "--data", new, env=env)

    assert copy.name in succeed("restore", "--from-copy", "--data", new, env=env)
    succeed("backup", tmp_path / "again.zip", "--data", new)
    assert not (new / ".backup-left").exists()
    for table in ("roster_handler", "roster_wrestler"):
        assert tables(tmp_path / "again.zip")[table] == tables(backup)[table]
    assert pictures(new) == pictures(data) != {}

    found = serve(data=new, env=env, command=rigged(hurried_clock))
    wait_until(lambda: len(copies_in(bucket)) == 2, "the new machine's copy")
    assert {one.league for one in copies_in(bucket)} == {copy.league}
    assert copy.name in succeed("restore", "--from-copy", copy.name, "--check", env=env)
    assert SECRET_KEY not in lost.output + found.output


def pictures(data):
    files = (data / "media").rglob("*")
    return {file.relative_to(data): file.read_bytes() for file in files if file.is_file()}


@pytest.mark.parametrize(
    ("change", "name", "cause"),
    [
        ({"LEGION_BACKUP_COPY": ""}, [], "Set LEGION_BACKUP_COPY"),
        ({"LEGION_BACKUP_SECRET_KEY": "wrong"}, [], "refused the keys"),
        ({"LEGION_BACKUP_COPY": "s3://mistyped"}, [], "no such bucket"),
        ({}, ["other.zip"], "no copy of that name"),
        ({}, [], "cut short"),
    ],
)
def test_a_restore_that_fails_says_why_and_makes_nothing(
    s3_server, bucket, backup, tmp_path, change, name, cause
):
    (tmp_path / "half").write_bytes(backup.read_bytes()[:1_000])
    bucket.put(f"legion-20200101T000000Z-daily-{'0' * 12}.zip", tmp_path / "half")
    env = bucket_env(s3_server.url, bucket.name) | change
    done = legion("restore", "--from-copy", *name, "--data", tmp_path / "new", env=env)
    assert (done.status, cause in done.err) == (2, True), done.err
    assert not (tmp_path / "new").exists()


def test_a_large_file_goes_and_comes_back_in_pieces(bucket, tmp_path):
    piece = PIECE_MEGABYTES * 2**20
    (tmp_path / "large").write_bytes(os.urandom(5 * piece + 1))
    tracemalloc.start()
    try:
        bucket.put("large", tmp_path / "large")
        with (tmp_path / "large").open("rb") as original:
            assert all(found == original.read(piece) for found in bucket.read("large"))
            assert not original.read()
        _, most_held = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most_held < 4 * piece
    bucket.delete("large")
    assert set(bucket.sizes()) == {PRIVACY_CHECK}


def test_nothing_is_sent_to_a_public_bucket(s3_server, bucket, backup):
    anyone = {"Effect": "Allow", "Principal": "*", "Action": "s3:GetObject"}
    statement = anyone | {"Resource": f"arn:aws:s3:::{bucket.name}/*"}
    policy = json.dumps({"Version": "2012-10-17", "Statement": [statement]})
    s3_server.administer(f"{bucket.name}?policy=", policy)
    with pytest.raises(OSError, match="Anyone can read"):
        bucket.put("league.zip", backup)
    assert set(bucket.sizes()) == {PRIVACY_CHECK}
