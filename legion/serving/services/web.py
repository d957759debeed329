"""The web service: the server of `legion serve`, in a process to a core, from two to four."""

import multiprocessing
import sys
import time
from collections import deque
from multiprocessing.process import BaseProcess

from django.conf import settings
from django.db import connections

from league.lab.workshop import processes_to_use
from legion.core.middleware import MAX_REQUEST_BYTES
from legion.engine.processes import follow_parent
from legion.ops.welcome import welcome_lines
from legion.serving.address import Address
from legion.serving.stopping import StopRequest
from legion.serving.web import SECONDS_TO_FINISH, WebServer

# A proxy that is cut off reports a broken site, and not the refusal.
MOST_BYTES_HEARD = 4 * MAX_REQUEST_BYTES
MOST_DEATHS_IN_A_MINUTE = 5
_PAUSE = 0.1


def run_web(host: str, port: int) -> int:
    address = Address.bind(host, port)
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *address.allowed_hosts]
    greeting = [f"Legion is running at {address.url}/", *welcome_lines(address.url)]
    connections.close_all()
    address.listen()

    stop = StopRequest()
    workers = [_start(address, stop) for _ in range(max(2, processes_to_use()))]
    print("\n".join(greeting), flush=True)
    try:
        return _keep_running(workers, address, stop)
    finally:
        address.listener.close()
        _finish(workers)


def _keep_running(workers: list[BaseProcess], address: Address, stop: StopRequest) -> int:
    deaths: deque[float] = deque(maxlen=MOST_DEATHS_IN_A_MINUTE)
    while not stop.asked:
        for place, worker in enumerate(workers):
            if worker.is_alive() or stop.asked:
                continue
            deaths.append(time.monotonic())
            if len(deaths) == deaths.maxlen and deaths[-1] - deaths[0] < 60:
                print("The web's processes keep failing, so it is stopping.", file=sys.stderr)
                return 1
            print(f"A web process ended ({worker.exitcode}). Starting another.", file=sys.stderr)
            workers[place] = _start(address, stop)
        time.sleep(_PAUSE)
    return 0


def _start(address: Address, stop: StopRequest) -> BaseProcess:
    # Forked, whatever this Python's default: each then has the site ready loaded, and shares it.
    worker = multiprocessing.get_context("fork").Process(target=_serve, args=(address, stop))
    worker.start()
    return worker


def _serve(address: Address, stop: StopRequest) -> None:
    follow_parent()
    server = WebServer(address, most_bytes_heard=MOST_BYTES_HEARD)
    server.start()
    while server.is_alive() and not stop.asked:
        time.sleep(_PAUSE)
    server.stop()


def _finish(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + SECONDS_TO_FINISH + 3
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()
