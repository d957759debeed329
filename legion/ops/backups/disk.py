"""Writing files so that a crash or a full disk leaves nothing half done. Imports no Django."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

UNFINISHED = ".unfinished"
SPARE_MEGABYTES = 50
"""Left free for the site, which must go on writing."""


@contextmanager
def whole_or_not_at_all(path: Path) -> Iterator[IO[bytes]]:
    """The file takes its name only once it is on the disk. Its owner alone can read it."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=UNFINISHED)
    try:
        with os.fdopen(descriptor, "w+b") as file:
            yield file
            flush(file)
        Path(draft).replace(path)
        _flush_folder(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def flush(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def require_room(folder: Path, size: int) -> None:
    needed, free = size + SPARE_MEGABYTES * 2**20, shutil.disk_usage(folder).free
    if free < needed:
        figures = f"{needed // 2**20:,} MB is needed and {free // 2**20:,} MB is free"
        raise OSError(errno.ENOSPC, f"The disk is too full: {figures}")


def cause_of(error: Exception) -> str:
    """One line, with no full stop."""
    words = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return words.strip().partition("\n")[0].rstrip(".")


def _flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
