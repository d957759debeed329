"""How many requests a minute one caller may make.

The counts have a small SQLite file to themselves, which every web process shares. In the league's
database each read would become a write, and queue behind whatever is being changed.
"""

import logging
import sqlite3
import time
from contextlib import closing, suppress

from django.conf import settings
from django.utils.crypto import salted_hmac
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from legion.core.api.errors import ApiError
from legion.core.throttle import visitor

A_MINUTE = {"reads": 2_000, "changes": 600}
FILE_NAME = "api-requests.sqlite3"

logger = logging.getLogger(__name__)


def count_request(request: Request) -> None:
    """An account has one allowance, however many tokens and sessions it uses."""
    kind = "reads" if request.method in SAFE_METHODS else "changes"
    who = f"handler {request.user.pk}" if request.user.is_authenticated else visitor(request)
    minute, second = divmod(int(time.time()), 60)
    if count_one(salted_hmac(kind, who, algorithm="sha256").hexdigest(), minute) > A_MINUTE[kind]:
        words = f"The limit is {A_MINUTE[kind]:,} {kind} a minute. Try again in the next."
        raise ApiError("too_often", words, wait=60 - second)


def count_one(key: str, minute: int) -> int:
    path = settings.DATA_DIR / FILE_NAME
    try:
        with closing(sqlite3.connect(path, timeout=2, isolation_level=None)) as counts:
            counts.executescript(
                "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY; BEGIN IMMEDIATE;"
                "CREATE TABLE IF NOT EXISTS counts (minute, key, count, PRIMARY KEY (minute, key))"
            )
            row = (minute, key)
            counts.execute("DELETE FROM counts WHERE minute < ?", [minute - 1])
            counts.execute("INSERT OR IGNORE INTO counts VALUES (?, ?, 0)", row)
            counts.execute("UPDATE counts SET count = count + 1 WHERE (minute, key) = (?, ?)", row)
            [[count]] = counts.execute("SELECT count FROM counts WHERE (minute, key) = (?, ?)", row)
            counts.commit()
            return int(count)
    except sqlite3.OperationalError as error:
        # Busy, or a full disk. Neither is a reason to turn the caller away.
        logger.warning("An API request went uncounted: %s", error)
    except sqlite3.DatabaseError:
        # Damaged by a power cut, which loses a minute's counts at most.
        with suppress(OSError):
            path.unlink()
    return 0
