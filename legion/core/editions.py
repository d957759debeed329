"""Knowing that the league has changed, in every process at once.

The edition is a random stamp in the database. Any action that writes replaces it in the same
transaction, so whatever was worked out under one stamp holds for as long as that stamp does.
A counter wouldn't do: after a restore it would run through the same numbers again.
"""

import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection, models

from legion.core.models import Edition

M = TypeVar("M", bound=type[models.Model])

_WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)', re.IGNORECASE)
_backstage_tables: set[str] = set()


def backstage(model: M) -> M:
    """Marks a busy table that nothing remembered reads, so that writing to it is no change."""
    _backstage_tables.add(model._meta.db_table)
    return model


def current_edition() -> str | None:
    """None until the first change."""
    # Every cached page asks, and the ORM would take ten times as long.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT stamp FROM {Edition._meta.db_table}")
        row = cursor.fetchone()
    return row[0] if row else None


def renew_edition() -> None:
    """For a change that is made outside any action, such as a restore."""
    Edition(pk=1, stamp=secrets.token_hex(16)).save()


@contextmanager
def new_edition_if_changed() -> Iterator[None]:
    """Use it inside a transaction."""
    written = set()

    def watch(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        result = execute(sql, *rest)
        if write := _WRITE.match(sql):
            written.add(write[1])
        return result

    with connection.execute_wrapper(watch):
        yield
    if written - _backstage_tables:
        renew_edition()
