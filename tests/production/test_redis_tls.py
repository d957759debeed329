"""REDIS_URL with rediss://, as the queue and the health page each read it."""

import os
import shutil
from contextlib import suppress

import pytest
import redis
from kombu.exceptions import OperationalError

from legion.celery import app
from legion.serving.errors import StartupError
from legion.settings.connections import broker_url
from tests.support.services import Process, reserved_port

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def port(certificate, tmp_path_factory):
    if os.name == "nt" or not (program := shutil.which("redis-server")):
        pytest.skip("Redis is not installed.")
    with reserved_port() as port:
        options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no".split()
        files = ["--tls-cert-file", certificate, "--tls-key-file", certificate, "--save", ""]
        server = Process([program, *options, *files], tmp_path_factory.mktemp("redis") / "log")
        try:
            server.start().wait_for("Ready to accept connections")
            yield port
        finally:
            server.kill()


def the_queue_connects(url):
    with suppress(OperationalError), app.connection_for_write(url) as broker:
        return broker.ensure_connection(max_retries=0).connected
    return False


def the_health_page_connects(url):
    with suppress(redis.ConnectionError), redis.Redis.from_url(url, retry=None) as server:
        return server.ping()
    return False


@pytest.mark.parametrize(
    ("address", "connects"),
    [
        ("127.0.0.1:{port}/0", False),
        ("127.0.0.1:{port}/0?ssl_ca_certs={certificate}", True),
        ("127.0.0.1:{port}/0?ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={certificate}", True),
        ("127.0.0.1:{port}/0?ssl_cert_reqs=Required", False),
        ("localhost:{port}/0?ssl_ca_certs={certificate}", False),
        ("localhost:{port}/0?ssl_cert_reqs=CERT_NONE", True),
    ],
)
def test_a_certificate_is_checked_unless_the_address_says_not(
    port, certificate, monkeypatch, address, connects
):
    monkeypatch.setenv(
        "REDIS_URL", f"rediss://{address}".format(port=port, certificate=certificate)
    )
    assert the_queue_connects(broker_url()) == connects
    assert the_health_page_connects(broker_url()) == connects


def test_a_mistyped_check_is_not_taken_for_none(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "rediss://127.0.0.1/0?ssl_cert_reqs=require")
    with pytest.raises(StartupError, match="REDIS_URL, ssl_cert_reqs must be required"):
        broker_url()
