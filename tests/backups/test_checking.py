"""A file is checked before anything is touched."""

import io
import struct
from random import Random
from zipfile import ZIP_BZIP2, ZipFile

import pytest

from legion.cli.main import main
from legion.engine.errors import RuleError, UnreadableError
from legion.ops.backups import archive
from legion.ops.backups.archive import Backup
from tests.backups.files import MANIFEST, altered, members
from tests.wording import Says

LOG = "tables/core_logentry.jsonl"


@pytest.fixture
def refusal(tmp_path, capsys):
    def restore(file):
        if isinstance(file, bytes):
            (tmp_path / "given").write_bytes(file)
            file = tmp_path / "given"
        status = main(["restore", str(file), "--data", str(tmp_path / "data")])
        assert not (tmp_path / "data").exists()
        return status, capsys.readouterr().err.removeprefix(f"{file}: ").strip()

    return restore


def zipped(files, **options):
    file = io.BytesIO()
    with ZipFile(file, "w", **options) as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return file.getvalue()


def test_a_whole_file_passes(backup, capsys):
    assert main(["restore", str(backup), "--check"]) == 0
    assert capsys.readouterr().out.endswith("UTC is whole.\n")


def test_files_that_are_no_backup(refusal, backup, tmp_path):
    assert refusal(tmp_path / "absent") == (2, Says("no such file"))
    assert refusal(tmp_path) == (2, Says("can't read"))
    assert refusal(b"") == (2, Says("file", "empty"))
    assert refusal(b"SQLite format 3\0") == (2, Says("not a Legion backup"))
    assert refusal(zipped({"notes.txt": "hello"})) == (2, Says("not a Legion backup"))
    assert refusal(backup.read_bytes()[:-100]) == (2, Says("cut short"))
    for manifest in (b"\xff", b"[]", b'{"format": 1}', b"[" * 100_000):
        assert refusal(zipped({MANIFEST: manifest}))[1] == Says("manifest", "can't be read")


def test_a_later_format(refusal):
    later = zipped({MANIFEST: '{"format": 2, "release": "9.0"}'})
    assert refusal(later) == (1, Says("newer release", "9.0"))


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({LOG: b"[]\n"}, f"{LOG} doesn't match its checksum"),
        ({LOG: None}, f"{LOG} is missing"),
        ({"media/extra.webp": b"x"}, "media/extra.webp doesn't belong in it"),
    ],
)
def test_changed_contents(refusal, backup, tmp_path, files, words):
    bad = altered(backup, tmp_path / "bad.zip", files, checksums=False)
    assert refusal(bad) == (1, Says("damaged", words))


@pytest.mark.parametrize(
    "name",
    ["media/../key", "/media/a", "media//a", "media/..\\a", "media/C:a", "media/\x1b", "a" * 201],
)
def test_unsafe_paths(refusal, backup, tmp_path, name):
    bad = altered(backup, tmp_path / "bad.zip", {name: b"x"})
    assert refusal(bad) == (1, Says("unsafe path"))


def test_absurd_sizes(refusal, monkeypatch):
    file = zipped({MANIFEST: "{}", **{f"media/{number}": "x" for number in range(30)}})
    entry = b"PK\x01\x02"
    start, *entries = file.split(entry)
    claiming_4_gb = (one[:20] + struct.pack("<L", 2**32 - 2) + one[24:] for one in entries)
    assert refusal(entry.join([start, *claiming_4_gb]))[1] == Says("at most 100 GB")
    assert refusal(zipped({MANIFEST: "{}"}, compression=ZIP_BZIP2))[1] == Says("unknown way")
    monkeypatch.setattr(archive, "MAX_FILES", 29)
    assert refusal(file)[1].endswith("files.")


def test_no_changed_byte_passes_with_other_contents(backup):
    whole, contents, dice, refused = backup.read_bytes(), members(backup), Random(1), 0
    # The index at the end is small, and is where the variety of damage is.
    places = [*dice.sample(range(len(whole)), 20), *dice.sample(range(-6_000, 0), 100)]
    for place in places:
        changed = bytearray(whole)
        changed[place] ^= 1 << dice.randrange(8)
        try:
            Backup(io.BytesIO(changed)).verify()
        except (RuleError, UnreadableError):
            refused += 1
        else:
            assert members(io.BytesIO(changed)) == contents
    assert refused > 40
