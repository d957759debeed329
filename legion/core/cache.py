"""Keeping what has been worked out, in Django's cache, until the league changes.

Every key's version is the league's edition: a random stamp in the database, which an action
replaces in its own transaction, so that every process learns of a change at once. A counter
wouldn't do: after a restore it would run through the same numbers again.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar, cast

from django.core.cache import cache
from django.core.cache.backends.locmem import LocMemCache
from django.db import connection, models

from legion.core.models import Edition, League

P = ParamSpec("P")
R = TypeVar("R")

_MISSING = object()


@dataclass
class _Held:
    league: League | None = None
    edition: int | None = None


_held: ContextVar[_Held | None] = ContextVar("league", default=None)


class BoundedCache(LocMemCache):
    """Django's bounds only the number of its entries. The longest unused go first."""

    _cache: dict[str, bytes]

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params)
        self.most_bytes = params["OPTIONS"]["MAX_BYTES"]

    @property
    def size(self) -> int:
        return sum(map(len, self._cache.values()))

    def _set(self, key: str, value: bytes, timeout: object = None) -> None:
        base: Any = super()
        base._delete(key)
        if len(value) <= self.most_bytes // 4:
            base._set(key, value, timeout)
            while self.size > self.most_bytes:
                base._delete(next(reversed(self._cache)))


def current_edition() -> int | None:
    """None until the first change."""
    # Every cached page asks, and the ORM would take ten times as long.
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT stamp FROM {Edition._meta.db_table}")
        row = cursor.fetchone()
    return int(row[0], 16) if row else None


def renew_edition() -> None:
    """Nothing that any process has cached is given again."""
    Edition(pk=1, stamp=secrets.token_hex(16)).save()
    if held := _held.get():
        held.league = None


@contextmanager
def holding_the_league() -> Iterator[None]:
    """Round a request or an action, so that `the_league` is read once."""
    token = _held.set(_held.get() or _Held())
    try:
        yield
    finally:
        _held.reset(token)


def the_league() -> League:
    """To read. To change it, or to check a rule against it, start from `League.current()`."""
    held = _held.get() or _Held()
    if held.league is None:
        held.league = get_or_set("the league", League.current)
    return held.league


def get_or_set(
    about: object,
    work_out: Callable[[], R],
    *,
    holds: Callable[[R], bool] = lambda value: True,
) -> R:
    """What `work_out` gave for the same `about` in this edition, or else what it gives now.

    A value is kept, and given again, only while it `holds`.
    """
    # Read first: a change made during the work then spoils only an edition that is over.
    # A transaction may have changes that it has yet to stamp, or will take back.
    edition = None if connection.in_atomic_block else current_edition()
    if edition is None:
        return work_out()
    if (held := _held.get()) and held.edition != edition:
        held.league, held.edition = None, edition  # Or its old names would be kept in the new one.
    key = sha256(repr(_spelt_out(about)).encode()).hexdigest()
    value = cache.get(key, _MISSING, version=edition)
    if (value is _MISSING or not holds(value)) and holds(value := work_out()):
        cache.set(key, value, timeout=None, version=edition)
    return cast(R, value)


def cached(work_out: Callable[P, R]) -> Callable[P, R]:
    """For a function of the database alone: not of the time, the time zone or a private action.

    Its arguments are rows and plain values. If the answer depends on who asks, pass the viewer.
    """

    @wraps(work_out)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        about = (work_out.__module__, work_out.__qualname__, args, kwargs)
        return get_or_set(about, lambda: work_out(*args, **kwargs))

    return run


def _spelt_out(value: Any) -> object:
    if isinstance(value, models.Model):
        # Not just its id, since it may have been read before this edition began.
        loaded = vars(value)
        return value._meta.label, [loaded.get(f.attname, ...) for f in value._meta.concrete_fields]
    if isinstance(value, dict):
        return [(_spelt_out(key), _spelt_out(one)) for key, one in value.items()]
    if isinstance(value, list | tuple):
        return [_spelt_out(one) for one in value]
    if value is None or isinstance(value, str | int | float):
        return value
    if getattr(value, "is_anonymous", False):
        return ("a reader",)
    raise TypeError(f"Nothing can be cached by a {type(value).__name__}.")
