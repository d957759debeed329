"""Signs of life from the workers and the scheduler.

Each process writes its own to the database, from a thread. None goes through the queue, so a dead
worker, a dead scheduler and a dead Redis all look different.
"""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from threading import Event, Lock, Thread, current_thread
from typing import Any

from celery.bootsteps import StartStopStep
from celery.signals import beat_init, worker_init
from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from legion.ops.models import Heartbeat

logger = logging.getLogger(__name__)

Part = Heartbeat.Part

SECONDS_BETWEEN_BEATS = 20
SILENCE = timedelta(seconds=60)
"""A process that has been quiet for longer has stopped."""
SWEEP_SILENCE = timedelta(minutes=5)
"""Longer, because the sweep waits its turn behind a show's rolls or a backup."""


def last_heard() -> dict[Part, datetime]:
    return {Part(part): at for part, at in Heartbeat.objects.values_list("part", "at")}


def silent_parts(heard: dict[Part, datetime]) -> list[Part]:
    """A beat from the future was made before the clock was set back, and shows no life either."""
    now = timezone.now()
    return [
        part
        for part in Part
        if part not in heard
        or abs(now - heard[part]) > (SWEEP_SILENCE if part == Part.SWEEP else SILENCE)
    ]


def beat(parts: Iterable[Part]) -> None:
    """One statement, and not an action: nothing in the league depends on it."""
    Heartbeat.objects.bulk_create(
        [Heartbeat(part=part, at=timezone.now()) for part in sorted(parts)],
        update_conflicts=True,
        unique_fields=["part"],
        update_fields=["at"],
    )


def note_sweep() -> None:
    """Most sweeps find nothing to do, and then they shouldn't all write."""
    now = timezone.now()
    if not Heartbeat.objects.filter(part=Part.SWEEP, at__range=(now - SILENCE, now)).exists():
        beat([Part.SWEEP])


class _Pulse:
    """Beats for all of this process's parts at once, for as long as their threads run."""

    def __init__(self) -> None:
        self._parts: dict[Thread, set[Part]] = {}
        self._lock = Lock()
        self._joined = Event()

    def join(self, parts: set[Part]) -> None:
        with self._lock:
            if not self._parts:
                Thread(target=self._keep_beating, name="heartbeat", daemon=True).start()
            self._parts[current_thread()] = parts
            self._joined.set()

    def _keep_beating(self) -> None:
        while parts := self._running():
            try:
                beat(parts)
            except Error as error:
                logger.warning("Could not record a heartbeat: %s", error)
            finally:
                connection.close()  # so that the next beat outlives a restart of the database
            self._joined.wait(SECONDS_BETWEEN_BEATS)

    def _running(self) -> set[Part]:
        with self._lock:
            self._joined.clear()
            self._parts = {
                thread: parts for thread, parts in self._parts.items() if thread.is_alive()
            }
            return {part for parts in self._parts.values() for part in parts}


_pulse = _Pulse()


class _WorkersPulse(StartStopStep):
    """Starts after the pool has forked, and before the worker waits for Redis."""

    requires = ("celery.worker.components:Pool",)

    def start(self, parent: Any) -> None:
        queues = parent.app.amqp.queues.consume_from
        _pulse.join({Part.LAB if queue == settings.LAB_QUEUE else Part.WORKER for queue in queues})


@worker_init.connect
def _give_worker_a_pulse(sender: Any, **_: object) -> None:
    sender.app.steps["worker"].add(_WorkersPulse)


@beat_init.connect
def _give_scheduler_a_pulse(**_: object) -> None:
    _pulse.join({Part.SCHEDULER})
