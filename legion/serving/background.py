"""A real Celery worker and beat, as threads of this process."""

from threading import Event, Thread
from typing import Any

from celery.beat import EmbeddedService
from celery.worker import state

from legion.celery import app
from legion.serving.errors import StartupError

_SECONDS_TO_START = 30


class Worker:
    def __init__(self) -> None:
        self._ready = Event()
        self._thread = Thread(target=self._work, name="worker", daemon=True)

    def start(self) -> None:
        """Return once tasks are being taken."""
        _check_broker()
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
        controller: Any = app.WorkController
        controller(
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
            app.send_task("celery.accumulate", ignore_result=True)  # built in; changes nothing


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


def _check_broker() -> None:
    with app.connection_for_write() as broker:
        try:
            broker.ensure_connection(max_retries=0)
        except Exception as error:
            raise StartupError(f"Can't reach the Redis server of REDIS_URL: {error}") from error
