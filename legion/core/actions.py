"""What every change to the league has in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError, connection, models, transaction

from legion.core.cache import holding_the_league, renew_edition
from legion.core.refusals import Refusal
from legion.core.timeline import Due, timeline

P = ParamSpec("P")
R = TypeVar("R")

SECONDS_TO_WAIT = 30

_LEAGUE_LOCK = int.from_bytes(b"legion")
_acting = ContextVar("acting", default=False)


def action(change: Callable[P, R]) -> Callable[P, R]:
    """Run a change in a transaction, one change at a time, on fresh rows.

    A league makes a few changes a minute, so they simply take turns: whatever an action checks
    still holds when it writes, on either database. Rows passed by keyword are read again once it
    is the action's turn, except in an action that another one calls.

    Whatever fell due before its turn is done first, and stands even if the change is refused.
    """

    @wraps(change)
    def change_and_renew(*args: P.args, **kwargs: P.kwargs) -> R:
        result = change(*args, **kwargs)
        renew_edition()
        return result

    return private_action(change_and_renew)


def private_action(change: Callable[P, R]) -> Callable[P, R]:
    """An action that changes nothing on a cached page, and so leaves the cache as it is."""

    @wraps(change)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        if _acting.get():
            with transaction.atomic():
                return change(*args, **kwargs)
        rows = (row for row in kwargs.values() if isinstance(row, models.Model))
        with holding_the_league(), league_lock(*rows):
            token = _acting.set(True)
            try:
                return change(*args, **kwargs)
            finally:
                _acting.reset(token)

    return run


@contextmanager
def league_lock(*rows: models.Model) -> Iterator[None]:
    """A transaction that has the league to itself, with no deadline overdue and `rows` fresh."""
    tried: set[Due] = set()
    while True:
        with transaction.atomic():
            _wait_for_turn()
            # Asked with the lock held, since a deadline may pass during the wait.
            if not timeline.due(but=tried):
                for row in rows:
                    _read_again(row)
                yield
                return
        timeline.catch_up(tried)


@contextmanager
def without_waiting() -> Iterator[None]:
    """Round a write outside any action, which is dropped if the league is busy."""
    # PostgreSQL locks only the row, so there is nothing to wait for.
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        [patience] = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            with suppress(OperationalError):
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {patience}")


def _wait_for_turn() -> None:
    # On SQLite, beginning an IMMEDIATE transaction has done this already.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # As on SQLite, the wait has an end, or one stuck process would tie up all the others.
            cursor.execute(
                "SELECT set_config('lock_timeout', %s, true), pg_advisory_xact_lock(%s)",
                [f"{SECONDS_TO_WAIT}s", _LEAGUE_LOCK],
            )


def _read_again(row: models.Model) -> None:
    try:
        row.refresh_from_db()
    except ObjectDoesNotExist:
        raise Refusal(f"That {row._meta.verbose_name} has just been removed.") from None
