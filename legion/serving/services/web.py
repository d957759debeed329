"""The web service: granian, with a process to a core, from two to four."""

from functools import partial
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from league.lab.workshop import processes_to_use
from legion.ops.welcome import welcome_lines
from legion.serving.address import Address
from legion.serving.services.bodies import reading_awkward_bodies

# Each thread keeps a database connection, and PostgreSQL allows 100 unless told otherwise.
THREADS_IN_A_PROCESS = 4
SECONDS_TO_FINISH = 8


def run_web(host: str, port: int) -> int:
    # Granian would share a port with another copy of itself, so see first that it is free.
    address = Address.bind(host, port)
    with address.listener:
        url, allowed_hosts = address.url, address.allowed_hosts
        ip, port = address.listener.getsockname()[:2]
    greeting = [f"Legion is running at {url}/", *welcome_lines(url)]
    connections.close_all()

    server = Granian(
        "legion.wsgi:application",
        address=ip,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=max(2, processes_to_use()),
        blocking_threads=THREADS_IN_A_PROCESS,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    )
    server.on_startup(lambda: print("\n".join(greeting), flush=True))
    server.serve(target_loader=partial(_load_site, allowed_hosts), wrap_loader=False)
    return 0


def _load_site(allowed_hosts: list[str]) -> WSGIApplication:
    from legion.wsgi import application

    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *allowed_hosts]
    return reading_awkward_bodies(application)
