"""Sending work to Celery. The database is the truth; the queue is only a hint."""

from __future__ import annotations

import logging
from typing import Any

from celery import Task
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)


def send_on_commit(task: Task[Any, Any], *args: object) -> None:
    """Queue `task(*args)` once the current transaction commits, or now if there is none.

    A broker that is down is logged, not raised: the change is saved, and the sweep finds it.
    """

    def send() -> None:
        try:
            task.apply_async(args, retry=False)
        except OperationalError as error:
            logger.warning("Could not queue %s, so it waits for the sweep: %s", task.name, error)

    transaction.on_commit(send)
