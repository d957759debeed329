"""Writing files so that a crash or a full disk leaves nothing half done. Imports no Django."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

UNFINISHED = ".unfinished"
SPARE_MEGABYTES = 50
"""Left free for the site, which must go on writing."""

_ABANDONED_AFTER = 60 * 60  # seconds without a write
_OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def whole_or_not_at_all(path: Path) -> Iterator[IO[bytes]]:
    """The file takes its name only once it is on the disk. Its owner alone can read it."""
    _remove_abandoned_drafts(path.parent)
    draft = path.with_name(f".{secrets.token_hex(4)}{UNFINISHED}")
    try:
        with _nameless_for_now(draft) as file:
            yield file
            flush(file)
        draft.replace(path)
        _flush_folder(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f".{'?' * 8}{UNFINISHED}"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()


@contextmanager
def _nameless_for_now(draft: Path) -> Iterator[IO[bytes]]:
    """On most Linux disks a file can be written before it has a name, so a kill leaves none."""
    descriptor = None
    if sys.platform == "linux" and _OPEN_FILES.is_dir():
        with suppress(OSError):
            descriptor = os.open(draft.parent, os.O_TMPFILE | os.O_RDWR, 0o600)
    if descriptor is None:
        with open(draft, "x+b", opener=partial(os.open, mode=0o600)) as file:
            yield file
        return
    with os.fdopen(descriptor, "w+b") as file:
        yield file
        # Only when given a folder's descriptor does Python follow the link.
        os.link(_OPEN_FILES / str(descriptor), draft, src_dir_fd=descriptor)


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
