"""The pictures on disk, and replacing them together with the database.

A restore unpacks its pictures to one side, with a note that names its entry in the log. That entry
exists only if the database's transaction committed, so whoever finds the note knows whether to move
the pictures in or to throw them away.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import FileLock

from legion.core.disk import flush, whole_or_not_at_all
from legion.core.models import LogEntry
from legion.ops.backups.archive import MEDIA, Backup, is_plain_path


def stored_pictures() -> Iterator[tuple[str, Path]]:
    """Each file in the media folder, by its name there."""
    root = Path(settings.MEDIA_ROOT)
    for folder, _, files in os.walk(root, onerror=_unless_gone):
        for path in (Path(folder, file) for file in sorted(files)):
            name = path.relative_to(root).as_posix()
            if path.is_file() and not path.is_symlink() and is_plain_path(MEDIA + name):
                yield name, path


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


@contextmanager
def replacing_pictures(backup: Backup) -> Iterator[None]:
    """Goes round the restore's transaction, which must call `replace_if_committed`."""
    with _turn():
        _settle()
        try:
            _unpack(backup)
            yield
        finally:
            _settle()


def replace_if_committed(entry: LogEntry, backup: Backup) -> None:
    note = {"entry": entry.pk, "at": entry.at.isoformat(), "pictures": backup.pictures}
    with whole_or_not_at_all(_note()) as file:
        file.write(json.dumps(note).encode())


def finish_interrupted_restore() -> None:
    if _aside().exists():
        with _turn():
            _settle()


def _aside() -> Path:
    return Path(settings.DATA_DIR, ".restoring")


def _note() -> Path:
    return _aside() / "note.json"


def _turn() -> FileLock:
    return FileLock(Path(settings.DATA_DIR, ".restoring.lock"))


def _unpack(backup: Backup) -> None:
    _aside().mkdir(mode=0o700)
    for name in backup.pictures:
        path = _aside() / MEDIA / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            backup.copy_picture(name, file)
            flush(file)


def _settle() -> None:
    """Safe to interrupt, and to run again."""
    if _note().exists():
        note = json.loads(_note().read_bytes())
        if _has_committed(note["entry"], note["at"]):
            _move_in(set(note["pictures"]))
        _note().unlink()
    with suppress(FileNotFoundError):
        shutil.rmtree(_aside())


def _has_committed(entry: int, at: str) -> bool:
    has_log = LogEntry._meta.db_table in connection.introspection.table_names()
    return has_log and LogEntry.objects.filter(pk=entry, at=at).exists()


def _move_in(names: set[str]) -> None:
    # File by file, since the media folder may be a volume of its own.
    for name, path in stored_pictures():
        if name not in names:
            path.unlink()
    for name in names:
        unpacked, target = _aside() / MEDIA / name, Path(settings.MEDIA_ROOT, name)
        if unpacked.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(unpacked, target)
