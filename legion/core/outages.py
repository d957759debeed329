"""Telling a database that is away from a fault, which waiting won't mend."""

import sqlite3

from django.db import InterfaceError, OperationalError


def is_outage(error: BaseException | None) -> bool:
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    # SQLite raises the same class for a missing table or a bad query as for a lock.
    return getattr(error.__cause__, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
