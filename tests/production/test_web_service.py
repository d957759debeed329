"""`legion service web`: its processes, and what it does with awkward visitors."""

import os
import re
import signal
import socket
import sqlite3
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from tests.production.compose import caddy, root_certificate
from tests.production.visitor import Visitor
from tests.serving.pausing import PAUSED, pausing
from tests.support.server import PATIENCE, Server, wait_until
from tests.support.services import reserved_port

TOKEN = "a" * 32
STALLED_UPLOADS = 40
HALF_AN_UPLOAD = (
    "POST /exhibition/ HTTP/1.1\r\nHost: {}\r\nOrigin: {}\r\nContent-Length: 1000000\r\n"
    f"Cookie: csrftoken={TOKEN}\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\n"
    f"pick1={'a' * 10_000}"
)


@pytest.fixture
def web(service, redis_server, tmp_path):
    def start(env=None, **options):
        settings = {"REDIS_URL": redis_server.url, "LEGION_DATA": str(tmp_path / "data")}
        process = service("web", "--port", "0", env=settings | (env or {}), **options)
        process.wait_for("is running at")
        site = SimpleNamespace(url=re.search(r"running at (\S+)/", process.output)[1])
        process.address = urlsplit(site.url)
        process.get = lambda *asked: Server.get(site, *asked)
        return process

    return start


def workers_of(process):
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True)
    rows = (map(int, line.split()) for line in listing.splitlines())
    return {pid for pid, parent in rows if parent == process.process.pid}


def is_listening(process):
    with socket.socket() as probe:
        return probe.connect_ex((process.address.hostname, process.address.port)) == 0


def test_a_header_spelt_with_underscores_is_not_the_proxys(web, tmp_path):
    site = web({"LEGION_URL": "https://localhost"})
    form = f"csrfmiddlewaretoken={TOKEN}&pick1=oph&pick2=citizen"
    from_the_proxy = {
        "Host": "localhost",
        "Origin": "https://localhost",
        "Cookie": f"csrftoken={TOKEN}",
        "Content-Type": "application/x-www-form-urlencoded",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-For": "192.0.2.1",
    }
    counts = []
    for extra in ({}, {"X_Forwarded_For": "192.0.2.2"}, {"X-Forwarded_For": "192.0.2.3"}):
        with closing(HTTPConnection(site.address.netloc, timeout=PATIENCE)) as connection:
            connection.request("POST", "/exhibition/", form, from_the_proxy | extra)
            assert connection.getresponse().status == 302
        with closing(sqlite3.connect(tmp_path / "data/legion.sqlite3")) as database:
            counts += database.execute("SELECT count(DISTINCT key) FROM core_attempt").fetchone()
    assert len(set(counts)) == 1  # every try counted against the same visitor
    assert site.get("/rules/", {"X-Forwarded-Proto": "https"}).status == 200
    assert site.get("/rules/", {"X_Forwarded_Proto": "https"}).status == 301


def test_behind_caddy_stalled_uploads_hold_up_nobody(web, tmp_path):
    with reserved_port() as https, reserved_port() as admin, ExitStack() as cleanup:
        url = f"https://localhost:{https}"
        site = web({"LEGION_URL": url})
        proxy = caddy(tmp_path, url=url, upstream=site.address.netloc, admin=admin)
        cleanup.callback(proxy.kill)
        visitor = Visitor(url, root_certificate(tmp_path))
        proxy.start().wait_until(visitor.is_answered, "Caddy's certificate")
        tls = ssl.create_default_context(cafile=root_certificate(tmp_path))
        for _ in range(STALLED_UPLOADS):
            plain = socket.create_connection(("127.0.0.1", https), PATIENCE)
            stalled = cleanup.enter_context(tls.wrap_socket(plain, server_hostname="localhost"))
            stalled.sendall(HALF_AN_UPLOAD.format(f"localhost:{https}", url).encode())
        assert {visitor.ask("/rules/").status for _ in range(10)} == {200}
        assert visitor.book_exhibition()


def test_a_process_that_dies_is_replaced_and_none_outlives_the_service(web):
    site = web()
    first = workers_of(site)
    assert len(first) >= 2
    os.kill(min(first), signal.SIGKILL)
    wait_until(lambda: workers_of(site) - first, "another process")
    assert site.get("/healthz").status == 200
    site.stop(signal.SIGKILL)
    wait_until(lambda: not is_listening(site), "the port to be free")


def test_processes_that_keep_dying_end_the_service(web):
    site = web()

    def has_ended():
        for pid in workers_of(site):
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        return not site.is_running

    wait_until(has_ended, "the service to give up")
    assert site.process.returncode == 1
    assert "keep failing" in site.output


def test_a_request_in_hand_is_answered_before_it_stops(web, tmp_path):
    gate = tmp_path / "gate"
    site = web(command=pausing("league.house_rules.views.reference.render", gate))
    with ThreadPoolExecutor() as threads:
        reply = threads.submit(site.get, "/rules/")
        site.wait_for(PAUSED)
        site.process.send_signal(signal.SIGTERM)
        wait_until(lambda: not is_listening(site), "new visitors to be refused")
        gate.touch()
        assert reply.result().status == 200
    assert site.process.wait(PATIENCE) == 0
