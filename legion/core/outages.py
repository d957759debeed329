"""Telling a full disk, or a database that is away, from a fault in Legion."""

import errno
import shutil
import sqlite3
from contextlib import suppress

from django.conf import settings
from django.db import InterfaceError, OperationalError

_POSTGRES_DISK_FULL = "53100"
_AS_GOOD_AS_FULL = 2**20


def is_disk_full(error: BaseException | None) -> bool:
    if error is None:
        return False
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return True
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        # All that SQLite says when it has no room for the files beside the database.
        with suppress(OSError):
            return shutil.disk_usage(settings.DATA_DIR).free < _AS_GOOD_AS_FULL
    is_said = code == sqlite3.SQLITE_FULL or getattr(error, "sqlstate", "") == _POSTGRES_DISK_FULL
    return is_said or is_disk_full(error.__cause__)


def is_outage(error: BaseException | None) -> bool:
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    # SQLite raises the same class for a missing table or a bad query as for a lock.
    return getattr(error.__cause__, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
