"""Keeping what has been worked out, in this process's memory, until the league changes."""

import hashlib
import pickle
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar, cast

from django.conf import settings
from django.db import connection, models

from legion.core.editions import current_edition

P = ParamSpec("P")
R = TypeVar("R")

# What an entry costs besides its value, so that many tiny ones are bounded too.
_OVERHEAD_BYTES = 300


class Memory:
    """One edition's values, up to `most_bytes`. The longest unused go first.

    They are bytes, so their size is known, and no caller can change another's copy.
    """

    def __init__(self, most_bytes: Callable[[], int]) -> None:
        self._most_bytes = most_bytes
        self._lock = Lock()
        self._edition = ""
        self._values: OrderedDict[bytes, bytes] = OrderedDict()
        self.size = 0

    def get(self, key: bytes, edition: str = "") -> bytes | None:
        with self._lock:
            if edition != self._edition:
                self._edition, self._values, self.size = edition, OrderedDict(), 0
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def put(self, key: bytes, value: bytes, edition: str = "") -> None:
        with self._lock:
            if edition != self._edition or len(value) > self._most_bytes() // 4:
                return
            self._drop(key)
            self._values[key] = value
            self.size += len(value) + _OVERHEAD_BYTES
            while self.size > self._most_bytes():
                self._drop(next(iter(self._values)))

    def _drop(self, key: bytes) -> None:
        if (value := self._values.pop(key, None)) is not None:
            self.size -= len(value) + _OVERHEAD_BYTES


memory = Memory(lambda: settings.REMEMBERED_BYTES)


def recall(
    about: object,
    work_out: Callable[[], R],
    *,
    holds: Callable[[R], bool] = lambda value: True,
) -> R:
    """What `work_out` gave for the same `about` in this edition, or else what it gives now.

    A value is kept, and given again, only while it `holds`.
    """
    # A transaction may have changes that it has yet to stamp, or will take back.
    is_usable = settings.REMEMBERED_BYTES and not connection.in_atomic_block
    # Read first: a change made during the work then spoils only an edition that is over.
    edition = current_edition() if is_usable else None
    if edition is None:
        return work_out()
    key = hashlib.sha256(repr(_spelt_out(about)).encode()).digest()
    if (kept := memory.get(key, edition)) and holds(value := cast(R, pickle.loads(kept))):
        return value
    value = work_out()
    if holds(value):
        memory.put(key, pickle.dumps(value), edition)
    return value


def remembered(work_out: Callable[P, R]) -> Callable[P, R]:
    """For a function of the database alone: not of the time, the time zone or a backstage table.

    Its arguments are rows and plain values. If the answer depends on who asks, pass the viewer.
    """

    @wraps(work_out)
    def run(*args: P.args, **kwargs: P.kwargs) -> R:
        about = (work_out.__module__, work_out.__qualname__, args, kwargs)
        return recall(about, lambda: work_out(*args, **kwargs))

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
    raise TypeError(f"Nothing can be remembered by a {type(value).__name__}.")
