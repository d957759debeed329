"""Real `legion serve` processes, on loopback."""

import os
import re
import signal
import subprocess
import sys
import sysconfig
import time
import uuid
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from tests.support.postgres import connect

LEGION = Path(sysconfig.get_path("scripts")) / ("legion.exe" if os.name == "nt" else "legion")
PATIENCE = 90  # seconds; only a failing test waits this long


class Reply(NamedTuple):
    status: int
    text: str


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"Gave up waiting for {what}.")
        time.sleep(0.02)
    return found


def user_environment(extra=None):
    """What a user's shell would have, without this test run's own settings."""
    ours = {"DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE"}
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    return {**inherited, "PYTHONUTF8": "1", **(extra or {})}


def manage(data, *arguments, env=None):
    """Runs `legion manage` on a data folder, and returns what it printed."""
    done = subprocess.run(
        [LEGION, "manage", "--data", data, *arguments],
        env=user_environment(env),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def make_tables(data, env=None):
    """As a first start does, which is much quicker than `manage migrate`."""
    code = "from legion.serving.database import prepare_database; prepare_database(demo=False)"
    manage(data, "shell", "-v0", "-c", code, env=env)


class Server:
    def __init__(self, arguments, *, data, log, env=None, command=(LEGION,)):
        self.data = data
        self.url = None  # once ready: http://127.0.0.1:PORT, with no slash at the end
        self._log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", "0", "--data", data, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                cwd=log.parent,
                env=user_environment(env),
            )

    @property
    def output(self):
        """Everything printed so far, on standard output and standard error."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, words):
        def printed():
            ended = self.process.poll() is not None
            if ended and words not in self.output:
                pytest.fail(f"The server ended before it printed {words!r}:\n{self.output}")
            return words in self.output

        wait_until(printed, f"the server to print {words!r}")

    def wait_until_ready(self):
        self.wait_for("Press Ctrl+C to stop.")
        self.url = re.search(r"running at (http://[^/]+)/", self.output)[1]
        assert self.get("/healthz").status == 200, self.output

    def get(self, path, headers=None):
        connection = HTTPConnection(urlsplit(self.url).netloc, timeout=PATIENCE)
        try:
            connection.request("GET", path, headers=headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.read().decode(errors="replace"))
        finally:
            connection.close()

    def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and return its exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)


@pytest.fixture
def serve(tmp_path_factory):
    """Starts a server: `serve()`, `serve("--demo")`, `serve(data=earlier.data, env={...})`."""
    servers = []

    def start(*arguments, data=None, wait=True, **options):
        folder = tmp_path_factory.mktemp("server")
        server = Server(arguments, data=data or folder / "data", log=folder / "log", **options)
        servers.append(server)
        if wait:
            server.wait_until_ready()
        return server

    yield start
    for server in servers:
        server.kill()
        sys.stdout.write(server.output)  # pytest shows this if the test failed


@pytest.fixture
def database_env():
    """An `env` for `serve` that gives it a new PostgreSQL database, when the tests run on one."""
    url = os.environ.get("LEGION_TEST_DATABASE_URL")
    if not url:
        yield {}
        return
    name = f"test_legion_{uuid.uuid4().hex}"
    with connect(url, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
