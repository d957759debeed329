"""The backup file: a ZIP of tables, pictures and a manifest. Imports no Django."""

import hashlib
import json
import shutil
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from legion.engine.errors import RuleError, UnreadableError
from legion.ops.backups.manifest import Manifest

MANIFEST = "legion-backup.json"
MEDIA = "media/"

MAX_GIGABYTES = 100
MAX_FILES = 200_000
MAX_ROW_MEGABYTES = 128
MAX_MANIFEST_MEGABYTES = 64
_MAX_NAME_LENGTH = 200
_CHUNK = 2**18

_TOO_MANY_FILES = f"A backup holds at most {MAX_FILES:,} files."
_TOO_LARGE = f"A backup holds at most {MAX_GIGABYTES} GB, unpacked."
_ROW_TOO_LONG = f"A row of a backup is at most {MAX_ROW_MEGABYTES} MB."
# All that zipfile raises when bytes have changed. OSError is a seek to before the start.
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, OSError)

Row = list[Any]


def is_plain_path(name: str) -> bool:
    """Whether it stays inside the folder that it is joined to, on any system."""
    return (
        len(name.encode(errors="replace")) <= _MAX_NAME_LENGTH
        and name.isprintable()
        and not set(name) & set("\\:")
        and all(part.strip(". ") for part in name.split("/"))
    )


def _table_file(table: str) -> str:
    return f"tables/{table}.jsonl"


class Writer:
    """It keeps to the reader's limits, so that whatever it finishes can be restored."""

    def __init__(self, packed: ZipFile) -> None:
        self._packed = packed
        self._size = 0
        self.checksums: dict[str, str] = {}

    def add_table(self, table: str, rows: Iterable[Row]) -> int:
        """Returns the number of rows."""
        return self._add(_table_file(table), map(self._line, rows), ZIP_DEFLATED)

    def add_picture(self, name: str, file: IO[bytes]) -> None:
        self._add(MEDIA + name, iter(partial(file.read, _CHUNK), b""), ZIP_STORED)

    def has_picture(self, name: str) -> bool:
        return MEDIA + name in self.checksums

    def finish(self, manifest: Manifest) -> None:
        self._packed.writestr(MANIFEST, manifest.to_json(), ZIP_DEFLATED)

    @staticmethod
    def _line(row: Row) -> bytes:
        # Times, decimals and the like go as their text, which their fields read back exactly.
        line = json.dumps(row, separators=(",", ":"), default=str).encode() + b"\n"
        if len(line) > MAX_ROW_MEGABYTES * 2**20:
            raise RuleError(_ROW_TOO_LONG)
        return line

    def _add(self, name: str, pieces: Iterable[bytes], compression: int) -> int:
        entry = ZipInfo(name)
        entry.compress_type = compression
        checksum, count = hashlib.sha256(), 0
        with self._packed.open(entry, "w", force_zip64=True) as file:
            for piece in pieces:
                file.write(piece)
                checksum.update(piece)
                count += 1
        self.checksums[name] = checksum.hexdigest()
        self._size += entry.file_size
        _check_totals(len(self.checksums), self._size)
        return count


class Backup:
    """A file whose outline has been checked. `verify` checks every byte."""

    def __init__(self, file: IO[bytes]) -> None:
        self._packed = _open(file)
        entries = [entry for entry in self._packed.infolist() if entry.filename != MANIFEST]
        self.unpacked_size = sum(entry.file_size for entry in entries)
        _check_totals(len(entries), self.unpacked_size)
        if self._packed.getinfo(MANIFEST).file_size > MAX_MANIFEST_MEGABYTES * 2**20:
            raise UnreadableError(f"A backup's manifest is at most {MAX_MANIFEST_MEGABYTES} MB.")
        with self._reading(MANIFEST) as manifest:
            text = manifest.read(MAX_MANIFEST_MEGABYTES * 2**20)
        self.manifest = Manifest.from_json(text)
        names = [entry.filename for entry in entries]
        self.pictures = [name.removeprefix(MEDIA) for name in names if name.startswith(MEDIA)]
        self._check_names(names)

    def verify(self) -> None:
        for name, expected in self.manifest.checksums.items():
            checksum = hashlib.sha256()
            with self._reading(name) as file:
                while piece := file.read(_CHUNK):
                    checksum.update(piece)
            if checksum.hexdigest() != expected:
                raise damaged(f"{name} doesn't match its checksum")

    def rows(self, table: str) -> Iterator[Row]:
        limit = MAX_ROW_MEGABYTES * 2**20
        with self._packed.open(_table_file(table)) as file:
            while line := file.readline(limit + 1):
                if len(line) > limit:
                    raise UnreadableError(_ROW_TOO_LONG)
                yield json.loads(line)

    def copy_picture(self, name: str, target: IO[bytes]) -> None:
        with self._packed.open(MEDIA + name) as file:
            shutil.copyfileobj(file, target)

    def _check_names(self, names: list[str]) -> None:
        for name in names:
            if not is_plain_path(name):
                raise RuleError(f"The backup holds a file with an unsafe path: {name!r:.200}.")
        tables = map(_table_file, self.manifest.tables)
        expected = {*tables, *(MEDIA + name for name in self.pictures)}
        listed = self.manifest.checksums.keys()
        if missing := (expected | listed) - set(names):
            raise damaged(f"{min(missing):.200} is missing")
        if extra := Counter(names) - Counter(expected & listed):
            raise damaged(f"{min(extra)} doesn't belong in it")

    @contextmanager
    def _reading(self, name: str) -> Iterator[IO[bytes]]:
        # Other methods can unpack without bound in a single read.
        if self._packed.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise damaged(f"{name} is packed in an unknown way")
        try:
            with self._packed.open(name) as file:
                yield file
        except _DAMAGE:
            raise damaged(f"{name} can't be unpacked") from None


def damaged(how: str) -> RuleError:
    return RuleError(f"The backup is damaged: {how}.")


def is_backup(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            _open(file)
    except UnreadableError:
        return False
    return True


def _open(file: IO[bytes]) -> ZipFile:
    start = file.read(2)
    if not start:
        raise UnreadableError("The file is empty.")
    try:
        packed = ZipFile(file)
    except _DAMAGE:
        if start == b"PK":
            raise UnreadableError("The backup is cut short or damaged. Copy it again.") from None
        raise UnreadableError("This is not a Legion backup.") from None
    if MANIFEST not in packed.namelist():
        raise UnreadableError(f"This is not a Legion backup: it has no {MANIFEST} at its top.")
    return packed


def _check_totals(files: int, size: int) -> None:
    if files > MAX_FILES:
        raise UnreadableError(_TOO_MANY_FILES)
    if size > MAX_GIGABYTES * 2**30:
        raise UnreadableError(_TOO_LARGE)
