"""Real Celery workers and beat, as threads of this process."""

from contextlib import ExitStack
from socket import gethostname
from threading import Event, Thread
from typing import Any

from celery import Celery
from celery.beat import EmbeddedService
from celery.worker import state
from django.conf import settings

from league.lab.workshop import processes_to_use, workshop
from legion.celery import app
from legion.serving.errors import StartupError

_SECONDS_TO_START = 30


class Worker:
    """Takes the tasks of its app's default queue, one at a time."""

    def __init__(self, name: str = "worker", celery: Celery = app) -> None:
        self._app = celery
        self._ready = Event()
        self._thread = Thread(target=self._work, name=name, daemon=True)

    def start(self) -> None:
        """Return once tasks are being taken."""
        check_broker()
        self._thread.start()
        for _ in range(_SECONDS_TO_START * 10):
            if self._ready.wait(0.1) or not self._thread.is_alive():
                break
        if not self.is_alive():
            raise StartupError("The worker did not start.")

    def is_alive(self) -> bool:
        return self._ready.is_set() and self._thread.is_alive()

    def stop(self) -> None:
        """Let the running task finish. Those still queued are left to the next start's sweep."""
        # WorkController.stop() would abandon the running task; this flag is read between tasks.
        state.should_stop = 0  # type: ignore[assignment]  # an exit status
        while self.is_alive():
            self._wake()
            self._thread.join(0.2)

    def _work(self) -> None:
        controller: Any = self._app.WorkController
        controller(
            hostname=f"{self._thread.name}@{gethostname()}",
            # Left to itself, it would also take from any queue that this process has sent to.
            queues=[self._app.conf.task_default_queue],
            # The threads pool stalls when tasks are acknowledged late.
            pool_cls="solo",
            concurrency=1,
            # The event loop that Celery would use with Redis must have the main thread.
            use_eventloop=False,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
            ready_callback=lambda consumer: self._ready.set(),
        ).start()

    def _wake(self) -> None:
        # An idle worker looks at the flag only when a message comes, or two seconds pass.
        if app.conf.broker_url.startswith("memory://"):
            self._app.send_task("celery.accumulate", ignore_result=True)  # built in; does nothing


class LabWorkers:
    """A worker for each of the workshop's processes. It only waits while that process computes."""

    def __init__(self) -> None:
        # Celery keeps the choice of queues on the app, so these need an app of their own.
        lab = Celery("lab", set_as_current=False, fixups=[])
        lab.config_from_object("django.conf:settings", namespace="CELERY")
        lab.conf.task_default_queue = settings.LAB_QUEUE
        self._workers = [Worker(f"lab-{number}", lab) for number in range(processes_to_use())]
        self._running = ExitStack()

    def start(self) -> None:
        with ExitStack() as starting:
            starting.enter_context(workshop.in_processes(len(self._workers)))
            for worker in self._workers:
                worker.start()
                starting.callback(worker.stop)
            self._running = starting.pop_all()

    def is_alive(self) -> bool:
        return all(worker.is_alive() for worker in self._workers)

    def stop(self) -> None:
        workshop.interrupt()
        self._running.close()


class Scheduler:
    def __init__(self) -> None:
        # Embedded, beat ignores this setting, and would leave its files in the current folder.
        self._thread: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)

    def start(self) -> None:
        self._thread.start()

    def is_alive(self) -> bool:
        return bool(self._thread.is_alive())

    def stop(self) -> None:
        # It holds nothing worth saving, so there is no need to wait out its sleep.
        self._thread.service.stop(wait=False)


def check_broker() -> None:
    with app.connection_for_write() as broker:
        try:
            broker.ensure_connection(max_retries=0)
        except Exception as error:
            raise StartupError(f"Can't reach the Redis server of REDIS_URL: {error}") from error
