"""The address that the site listens on, and the names by which visitors may reach it."""

import errno
import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self

import ifaddr

from legion.serving.errors import StartupError


@dataclass(frozen=True)
class Address:
    host: str  # as it was typed
    listener: socket.socket

    @classmethod
    def bind(cls, host: str, port: int) -> Self:
        """Take the port, so that a clash shows at once. Visitors are refused until `listen`."""
        host = host.strip().removeprefix("[").removesuffix("]")
        family, place = _resolve(host, port)
        try:
            listener = socket.socket(family)
        except OSError as error:
            raise _refusal(error, host, port) from error
        try:
            if os.name == "posix":  # on Windows this option would share a port that is in use
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if host == "::" and socket.has_dualstack_ipv6():
                listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
            listener.bind(place)
        except OSError as error:
            listener.close()
            raise _refusal(error, host, port) from error
        return cls(host, listener)

    def listen(self) -> None:
        try:
            self.listener.listen()
        except OSError as error:
            raise _refusal(error, self.host, self.port) from error

    @property
    def url(self) -> str:
        """Where to go from this machine, with no slash at the end."""
        return self._url_of("127.0.0.1" if self._is_everywhere else self.host)

    @property
    def network_urls(self) -> list[str]:
        """Where to go from a phone on the same network, if the site listens on every address."""
        if not self._is_everywhere:
            return []
        addresses = map(ip_address, own_addresses())
        return [
            self._url_of(str(address))
            for address in addresses
            if address.version == 4 and not (address.is_loopback or address.is_link_local)
        ]

    @property
    def allowed_hosts(self) -> list[str]:
        """Named one by one: "*" would let any website pose as this one, by DNS rebinding."""
        names = [self.host, self.listener.getsockname()[0]]
        if self._is_everywhere:
            machine = socket.gethostname()
            names += [*own_addresses(), machine, f"{machine.partition('.')[0]}.local"]
        return [_bracketed(name) for name in names]

    @property
    def port(self) -> int:
        return int(self.listener.getsockname()[1])

    @property
    def _is_everywhere(self) -> bool:
        return ip_address(self.listener.getsockname()[0]).is_unspecified

    def _url_of(self, host: str) -> str:
        return f"http://{_bracketed(host)}:{self.port}"


def own_addresses() -> list[str]:
    return [
        address.ip if isinstance(address.ip, str) else address.ip[0]
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
    ]


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _resolve(host: str, port: int) -> tuple[socket.AddressFamily, tuple[object, ...]]:
    refusal = StartupError(
        f"Can't listen on {host!r}: --host takes a name or address of this machine, "
        "such as 127.0.0.1, or 0.0.0.0 for all of them."
    )
    if not host or "/" in host or " " in host or host.count(":") == 1:
        raise refusal
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, ValueError):
        raise refusal from None
    family, _, _, _, place = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    return family, place


def _refusal(error: OSError, host: str, port: int) -> StartupError:
    if error.errno == errno.EADDRINUSE:
        return StartupError(f"Port {port} is already in use. Choose another with --port.")
    if error.errno == errno.EADDRNOTAVAIL:
        return StartupError(f"Can't listen on {host!r}: it is not an address of this machine.")
    return StartupError(f"Can't listen on {_bracketed(host)}:{port}: {error.strerror}.")
