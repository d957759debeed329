"""Where a step is computed: in the task itself or, under `legion serve`, in another process.

Those processes import this module, so it must not import Django.
"""

import multiprocessing
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import TypeVar

from legion.engine.processes import follow_parent

R = TypeVar("R")

MOST_PROCESSES = 4
IDLE_SECONDS = 60
_TRIES = 3
# About a tenth of a busy core. At the very lowest, a step could outlast its claim.
NICENESS = 10


class InterruptedWorkError(Exception):
    """The server is stopping. Nothing is wrong with the step."""


def processes_to_use() -> int:
    """One to a core: at low priority, they get little but what nothing else wants."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_PROCESSES)


class Workshop:
    def __init__(self) -> None:
        self._processes = 0
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        self._is_interrupted = False
        self._users = 0
        self._last_used = 0.0

    @contextmanager
    def in_processes(self, processes: int) -> Iterator[None]:
        """Meanwhile, work goes to that many processes, which start when they are first needed."""
        self._processes, self._is_interrupted = processes, False
        try:
            yield
        finally:
            self._processes = 0
            self.close_if_idle(seconds=0)

    def do(self, function: Callable[..., R], *arguments: object) -> R:
        if not self._processes:
            return function(*arguments)
        for _ in range(_TRIES):
            with suppress(BrokenExecutor), self._borrowed_pool() as pool:
                # Python 3.11 can lose work that is handed to a pool just as it breaks.
                with self._lock:
                    if self._is_interrupted:
                        raise InterruptedWorkError
                    work = pool.submit(function, *arguments)
                return work.result()
            if self._is_interrupted:
                raise InterruptedWorkError
        raise ChildProcessError("The process that rolls the matches keeps being killed.")

    def interrupt(self) -> None:
        """Give up the work in hand, which on a busy machine could take long to finish."""
        with self._lock:
            self._is_interrupted = True
            for process in multiprocessing.active_children():
                process.kill()

    def close_if_idle(self, seconds: float = IDLE_SECONDS) -> None:
        with self._lock:
            if not self._pool or self._users or time.monotonic() - self._last_used < seconds:
                return
            pool, self._pool = self._pool, None
        pool.shutdown()

    @contextmanager
    def _borrowed_pool(self) -> Iterator[ProcessPoolExecutor]:
        with self._lock:
            if self._is_interrupted:
                raise InterruptedWorkError
            pool = self._pool = self._pool or _start_pool(self._processes)
            self._users += 1
        try:
            yield pool
        except BrokenExecutor:
            with self._lock:
                if self._pool is pool:
                    self._pool = None
            raise
        finally:
            with self._lock:
                self._users -= 1
                self._last_used = time.monotonic()


def _start_pool(processes: int) -> ProcessPoolExecutor:
    # Forking a process that has threads is not safe.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(processes, context, initializer=_settle_in)
    # A pool adds a process only when it has work for one. This starts them side by side.
    for _ in range(processes):
        pool.submit(os.getpid)
    return pool


def _settle_in() -> None:
    follow_parent()
    import_module("league.lab.studies.steps")
    if hasattr(os, "nice"):
        os.nice(NICENESS)


workshop = Workshop()
