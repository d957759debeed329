"""A private Redis, a private PostgreSQL and Legion's own services: real processes, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
import redis

from tests.support.postgres import connect
from tests.support.server import LEGION, PATIENCE, user_environment, wait_until


@contextmanager
def reserved_port():
    """A loopback port that stays ours while its server is down."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        if sys.platform != "linux":  # only Linux lets a server listen on a port that is held
            held.close()
        yield port


class Process:
    """A program and its children, which can be stopped and started again."""

    def __init__(self, command, log, **options):
        self.process = None
        self._command, self._log, self._options = command, log, options

    @property
    def output(self):
        """Everything printed so far, by every run."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        with self._log.open("ab") as output:
            self.process = subprocess.Popen(
                self._command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                cwd=self._log.parent,
                start_new_session=True,
                **self._options,
            )
        return self

    def wait_until(self, condition, what):
        """Fails at once if the program ends first."""

        def holds():
            was_running = self.is_running
            if not (found := condition()) and not was_running:
                pytest.fail(f"It ended while we waited for {what}:\n{self.output}")
            return found

        return wait_until(holds, what)

    def wait_for(self, words):
        self.wait_until(lambda: words in self.output, f"it to print {words!r}")

    def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and return its exit status."""
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def restart(self):
        self.stop()
        self.start()

    def kill(self):
        """As a power cut would, with its children."""
        if self.process is not None and self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait(PATIENCE)


class Redis(Process):
    """It saves nothing, so a restart empties it."""

    def __init__(self, program, folder, port):
        options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--appendonly", "no"]
        super().__init__([program, *options], folder / "log")
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url, retry=None)

    def start(self):
        super().start()
        self.wait_until(self._answers, "Redis to answer")
        return self

    def empty(self):
        self.client.flushall()

    @contextmanager
    def hanging(self):
        """Meanwhile it accepts connections, and never answers."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()


class Postgres(Process):
    def __init__(self, programs, folder, port):
        # PostgreSQL refuses to run as root.
        user = {"user": "nobody", "extra_groups": []} if os.getuid() == 0 else {}
        if user:
            shutil.chown(folder, "nobody")
        data = ["-D", folder / "data"]
        options = "--username legion --auth trust --encoding UTF8 --locale C --no-sync"
        made = Process([programs / "initdb", *data, *options.split()], folder / "log", **user)
        assert made.start().process.wait(PATIENCE) == 0, made.output
        options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync=off"
        super().__init__([programs / "postgres", *data, *options.split()], folder / "log", **user)
        self._address = f"postgres://legion@127.0.0.1:{port}"

    def start(self):
        super().start()
        self.wait_until(self._answers, "PostgreSQL to answer")
        return self

    def stop(self, how=signal.SIGINT):
        """SIGINT cuts every connection, as a restart does. SIGQUIT is a crash."""
        return super().stop(how)

    def new_database(self, copy_of=None):
        """The address of an empty database, or of a copy of the one at the address given."""
        name = f"legion_{uuid.uuid4().hex}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        with connect(f"{self._address}/postgres", autocommit=True) as postgres:
            postgres.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self._address}/{name}"

    def _answers(self):
        psycopg = pytest.importorskip("psycopg", exc_type=ImportError)
        with suppress(psycopg.OperationalError), connect(f"{self._address}/postgres"):
            return True


def _postgres_programs():
    """Debian keeps them off the PATH, in a folder for each version."""
    on_path = shutil.which("initdb")
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if os.name == "nt" or not (on_path or debians):
        pytest.skip("PostgreSQL is not installed.")
    return Path(on_path or debians[-1]).resolve().parent


@pytest.fixture
def redis_server(tmp_path_factory):
    """A running Redis: `.url`, `.stop()`, `.start()`, `.restart()`, `.empty()`, `.hanging()`."""
    if os.name == "nt" or not (program := shutil.which("redis-server")):
        pytest.skip("Redis is not installed.")
    with reserved_port() as port:
        server = Redis(program, tmp_path_factory.mktemp("redis"), port)
        try:
            with closing(server.client):
                yield server.start()
        finally:
            server.kill()


@pytest.fixture(scope="session")
def postgres_cluster():
    programs = _postgres_programs()
    # Not in pytest's own folder, which another user can't enter.
    with tempfile.TemporaryDirectory(prefix="legion-postgres-") as folder, reserved_port() as port:
        server = Postgres(programs, Path(folder), port)
        try:
            yield server.start()
        finally:
            server.stop()


@pytest.fixture
def postgres_server(postgres_cluster):
    """A running PostgreSQL: `.new_database()`, `.stop()`, `.start()`, `.restart()`."""
    yield postgres_cluster
    if not postgres_cluster.is_running:
        postgres_cluster.start()


@pytest.fixture
def service(tmp_path_factory):
    """Starts one of Legion's services, without waiting for it: `service("worker", env={...})`."""
    started = []

    def start(name, *arguments, env, command=(LEGION,)):
        log = tmp_path_factory.mktemp(name) / "log"
        process = Process([*command, "service", name, *arguments], log, env=user_environment(env))
        started.append((name, process))
        return process.start()

    yield start
    for name, process in started:
        process.kill()
        sys.stdout.write(f"--- {name}\n{process.output}")  # pytest shows this if the test failed
