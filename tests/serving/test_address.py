import socket

import pytest
from django.http.request import validate_host

from legion.serving import address
from legion.serving.address import Address
from legion.serving.errors import StartupError


@pytest.fixture
def bind(monkeypatch):
    """Takes a port, but never listens, on a machine with made-up addresses."""
    monkeypatch.setattr(address, "own_addresses", lambda: ["127.0.0.1", "192.0.2.7", "2001:db8::7"])
    monkeypatch.setattr(socket, "gethostname", lambda: "Ringside")

    def take(host):
        bound = Address.bind(host, 0)
        with bound.listener:
            port = str(bound.listener.getsockname()[1])
            return [url.replace(f":{port}", ":N") for url in (bound.url, *bound.network_urls)], (
                bound.allowed_hosts
            )

    return take


def test_listening_everywhere_lets_a_phone_in_by_address_or_name(bind):
    urls, allowed = bind("0.0.0.0")
    assert urls == ["http://127.0.0.1:N", "http://192.0.2.7:N"]
    for host in ("192.0.2.7", "[2001:db8::7]", "ringside", "ringside.local"):
        assert validate_host(host, allowed)
    assert not validate_host("other.example", allowed)


def test_listening_on_loopback_offers_nothing_to_the_network(bind):
    urls, allowed = bind("127.0.0.1")
    assert urls == ["http://127.0.0.1:N"]
    assert set(allowed) == {"127.0.0.1"}


@pytest.mark.parametrize("host", ["", " ", "http://localhost", "localhost:8000", "a" * 300])
def test_what_is_not_a_host_is_refused(host):
    with pytest.raises(StartupError, match=r"--host .*name or address"):
        Address.bind(host, 0)
