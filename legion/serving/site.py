"""Running the site until it is told to stop. Django must be set up before this is imported."""

import sys
import time
from contextlib import ExitStack

from django.conf import settings
from django.db import connections

from league.lab.workshop import workshop
from legion.ops.health import vital_signs
from legion.ops.welcome import welcome_lines
from legion.serving.address import Address
from legion.serving.background import LabWorkers, Scheduler, Worker
from legion.serving.database import prepare_database
from legion.serving.stopping import StopRequest
from legion.serving.web import WebServer


def run_site(address: Address, *, demo: bool) -> int:
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *address.allowed_hosts]
    notices = [prepare_database(demo=demo), welcome_lines(address.url)]
    connections.close_all()

    stop = StopRequest()
    background: dict[str, Worker | LabWorkers | Scheduler] = {
        "worker": Worker(),
        "Lab's worker": LabWorkers(),
        "scheduler": Scheduler(),
    }
    with ExitStack() as running:
        for name, part in background.items():
            part.start()
            running.callback(part.stop)
            vital_signs[name] = part.is_alive
        web = WebServer(address)
        # Printed before the first request is answered: a script that sees /healthz can read it.
        _announce(address, notices)
        web.start()
        running.callback(web.stop)

        parts = {name: part.is_alive for name, part in background.items()} | {"site": web.is_alive}
        while not stop.asked:
            if dead := [name for name, is_alive in parts.items() if not is_alive()]:
                print(f"The {dead[0]} has failed, so Legion is stopping.", file=sys.stderr)
                return 1
            workshop.close_if_idle()
            time.sleep(0.2)
        print("Stopping once the work in hand is done.", file=sys.stderr)
    return 0


def _announce(address: Address, notices: list[list[str]]) -> None:
    places = [
        f"Legion is running at {address.url}/",
        *(f"On your network: {url}/" for url in address.network_urls),
        f"Data folder: {settings.DATA_DIR}",
    ]
    paragraphs = [places, *notices, ["Press Ctrl+C to stop."]]
    print("\n\n".join("\n".join(lines) for lines in paragraphs if lines), flush=True)
