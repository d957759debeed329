"""Sending work to Celery. The database is the truth; the queue is only a hint."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import wraps
from time import monotonic
from typing import Any

from celery import Task
from django.conf import settings
from django.db import transaction
from filelock import FileLock, Timeout
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


class Respite:
    """Leaves alone, for a while, a server that has stopped answering.

    Without one, every message in a batch would wait out its own timeout, one after another.
    Each process keeps its own. What it passes over stays in the database, for the sweep.
    """

    def __init__(self, *, seconds: float) -> None:
        self._seconds = seconds
        self._ends: dict[str, float] = {}

    def give(self, server: str) -> None:
        self._ends[server] = monotonic() + self._seconds

    def covers(self, server: str) -> bool:
        return server in self._ends and monotonic() < self._ends[server]


_respite = Respite(seconds=5)


def send_on_commit(task: Task[Any, Any], *args: object) -> None:
    """Queue `task(*args)` once the current transaction commits, or now if there is none.

    A broker that is down is logged, not raised: the change is saved, and the sweep finds it.
    """

    def send() -> None:
        broker = task.app.conf.broker_url
        if _respite.covers(broker):
            return
        try:
            task.apply_async(args, retry=False)
        except OperationalError as error:
            _respite.give(broker)
            logger.warning("Could not queue %s, so it waits for the sweep: %s", task.name, error)

    transaction.on_commit(send)


def unless_running(work: Callable[[], None]) -> Callable[[], None]:
    """For a task that is sent by the clock: while it is slow, copies must not fill every worker.

    The system frees the lock when its holder dies.
    """

    @wraps(work)
    def run() -> None:
        try:
            held = FileLock(settings.DATA_DIR / f".{work.__name__}.lock").acquire(blocking=False)
        except Timeout:
            return
        with held:
            work()

    return run
