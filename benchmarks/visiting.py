"""A real site on loopback, and people who visit it."""

import json
import re
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from leagues import HERE, PASSWORD, environment

PATIENCE = 600
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class VisitError(Exception):
    pass


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.2)


class Visitor:
    """Keeps its cookies and its connection, as a browser does."""

    def __init__(self, address: str, cookies: Mapping[str, str] | None = None) -> None:
        self._connection = HTTPConnection(address, timeout=PATIENCE)
        self.cookies = dict(cookies or {})

    def read(self, path: str) -> bytes:
        status, _, page = self.ask("GET", path)
        if status != 200:
            raise VisitError(f"{path} answered {status}")
        return page

    def seconds_for(self, path: str) -> float:
        start = time.perf_counter()
        self.read(path)
        return time.perf_counter() - start

    def press(self, path: str, **fields: str) -> None:
        form = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"]})
        status, headers, _ = self.ask("POST", path, form, _FORM)
        if status != 302 or b"alert-danger" in self.read(headers["Location"]):
            raise VisitError(f"{path} was refused")

    def ask(
        self,
        method: str,
        path: str,
        body: str | bytes = "",
        headers: Mapping[str, str] | None = None,
    ) -> tuple[int, HTTPMessage, bytes]:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)
        self._connection.request(method, path, body or None, {"Cookie": cookies, **(headers or {})})
        reply = self._connection.getresponse()
        for line in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(line).items()}
        return reply.status, reply.headers, reply.read()

    def hang_up(self) -> None:
        self._connection.close()


@dataclass(frozen=True)
class Site:
    pid: int
    log: Path
    address: str
    pages: dict[str, str]
    rolled: str
    announced: str
    archive: list[str]
    draft: str
    """A private piece of demo-handler's."""
    versions: Iterator[int] = field(default_factory=count)

    def log_in(self, username: str) -> Visitor:
        visitor = Visitor(self.address)
        visitor.read("/login/")
        visitor.press("/login/", username=username, password=PASSWORD)
        return visitor

    def change(self, staff: Visitor) -> None:
        """Any public change makes the site forget as much as a publish does. This one repeats."""
        staff.press(f"{self.announced}title/", title=uuid.uuid4().hex)

    def autosave(self, writer: Visitor) -> None:
        form = urlencode({"text": uuid.uuid4().hex, "version": next(self.versions)})
        headers = _FORM | {"X-CSRFToken": writer.cookies["csrftoken"]}
        if b'"version"' not in writer.ask("POST", f"{self.draft}autosave/", form, headers)[2]:
            raise VisitError("The autosave was refused")

    def complaints(self) -> list[str]:
        return re.findall(r".* (?:WARNING|ERROR|CRITICAL) .*", self.log.read_text())

    def megabytes(self) -> float:
        """Resident in the server and in every process below it."""
        listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
        rows = [tuple(map(int, line.split())) for line in listing.splitlines()]
        family = {self.pid}
        while children := {pid for pid, parent, _ in rows if parent in family} - family:
            family |= children
        return sum(kibibytes for pid, _, kibibytes in rows if pid in family) * 1024 / 1e6


@contextmanager
def serving(data: Path, env: Mapping[str, str] | None = None) -> Iterator[Site]:
    log = data.with_suffix(".log")
    finding = [sys.executable, str(HERE / "landmarks.py"), str(data)]
    landmarks = json.loads(subprocess.check_output(finding, env=environment(env)))
    command = [sys.executable, str(HERE / "bare.py"), str(data)]
    with (
        log.open("w") as output,
        subprocess.Popen(command, stdout=output, stderr=output, env=environment(env)) as server,
    ):
        try:
            wait_until(lambda: server.poll() is not None or "Ctrl+C" in log.read_text(), "the site")
            address = re.search(r"running at http://([^/]+)/", printed := log.read_text())
            if not address:
                sys.exit(f"The site did not start:\n{printed}")
            yield Site(server.pid, log, address[1], **landmarks)
        finally:
            server.terminate()
