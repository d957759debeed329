"""Building the same rows once for many tests."""

import pickle
import time

from django.db import connection
from django.utils import timezone

from roster.accounts.models import Handler

SECONDS_KEPT = 20  # so that the rows' times stay recent
_UNTOUCHED = {"auth_permission", "django_content_type", "django_migrations", "roster_handler"}
_true_now = timezone.now
_copies = {}


def built_or_copied(build, *arguments):
    """What `build` returns. In a database with only accounts, its last writes are played again."""
    start = _starting_point()
    if start is None:
        return build(*arguments)
    key = build, repr(arguments), start
    made_at, writes, pickled = _copies.get(key, (None, [], None))
    if made_at and time.monotonic() < made_at + SECONDS_KEPT:
        with connection.cursor() as cursor:
            for write in writes:
                cursor.execute(*write)
        return pickle.loads(pickled)

    def note(execute, sql, params, many, context):
        if not sql.startswith("SELECT"):
            writes.extend((sql, one) for one in (params if many else [params]))
        return execute(sql, params, many, context)

    writes = []
    with connection.execute_wrapper(note):
        built = build(*arguments)
    _copies[key] = time.monotonic(), writes, pickle.dumps(built)
    return built


def _starting_point():
    # Only SQLite takes back a test's ids with its rows, so that the next test gets the same ones.
    if connection.vendor != "sqlite" or timezone.now is not _true_now:
        return None
    with connection.cursor() as cursor:
        last_ids = dict(cursor.execute("SELECT name, seq FROM sqlite_sequence").fetchall())
    if not connection.in_atomic_block or last_ids.keys() - _UNTOUCHED:
        return None
    accounts = Handler.objects.values_list("pk", "username", "role", "email", "is_active")
    return *last_ids.items(), *accounts
