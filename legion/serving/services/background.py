"""The services that no visitor talks to: two Celery workers, and beat."""

import os
from socket import gethostname
from typing import Any

from celery.signals import beat_init, worker_ready
from django.conf import settings

from league.lab.workshop import NICENESS, processes_to_use
from legion.celery import app


def run_worker() -> int:
    # Two, so that a slow mail server doesn't hold up a show.
    return _work("worker", queue=app.conf.task_default_queue, processes=2)


def run_lab() -> int:
    os.nice(NICENESS)
    return _work("lab", queue=settings.LAB_QUEUE, processes=processes_to_use())


def run_beat() -> int:
    beat_init.connect(lambda **_: print("The beat service is ready.", flush=True), weak=False)
    beat: Any = app.Beat
    beat(quiet=True, redirect_stdouts=False, loglevel="WARNING").run()
    return 0


def _work(name: str, *, queue: str, processes: int) -> int:
    worker_ready.connect(lambda **_: print(f"The {name} service is ready.", flush=True), weak=False)
    make_worker: Any = app.Worker
    worker = make_worker(
        hostname=f"{name}-{os.getpid()}@{gethostname()}",
        queues=[queue],
        concurrency=processes,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    worker.start()
    return int(worker.exitcode or 0)
