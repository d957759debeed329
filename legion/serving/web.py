"""The web server, waitress, as a thread of this process.

It takes in a whole request before it gives that a thread, so slow senders hold up nobody. It drops
any header with an underscore in its name, which WSGI couldn't tell from the proxy's own.
"""

import time
from threading import Thread
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from legion.core.middleware import MAX_REQUEST_BYTES
from legion.serving.address import Address
from legion.serving.channel import Channel
from legion.wsgi import application

# Each thread keeps a database connection, and PostgreSQL allows 100 unless told otherwise.
THREADS = 4
SECONDS_TO_FINISH = 8


class WebServer:
    def __init__(self, address: Address, *, most_bytes_heard: int = MAX_REQUEST_BYTES) -> None:
        address.listen()
        self._channels: dict[int, Any] = {}
        make_server: Any = create_server
        self._server = make_server(
            application,
            map=self._channels,
            sockets=[address.listener],
            ident="Legion",
            threads=THREADS,
            clear_untrusted_proxy_headers=False,  # legion.core.proxy decides whom to trust
            max_request_body_size=most_bytes_heard + 1,  # the first size that is cut off
            # A browser holds several connections open; select() on Windows can watch 512.
            connection_limit=500,
            asyncore_use_poll=True,
        )
        self._server.channel_class = Channel
        self._thread = Thread(target=self._server.run, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Give the requests in hand a few seconds to finish, then close every connection."""
        if self.is_alive():
            # Sockets are closed by the thread that is waiting on them.
            self._server.trigger.pull_trigger(lambda: wasyncore.dispatcher.close(self._server))
            deadline = time.monotonic() + SECONDS_TO_FINISH
            while self._is_busy() and time.monotonic() < deadline:
                time.sleep(0.05)
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
            self._thread.join(1)
        self._server.task_dispatcher.shutdown(timeout=1)

    def _is_busy(self) -> bool:
        channels = list(self._server.active_channels.values())
        return any(one.request or one.requests or one.total_outbufs_len for one in channels)
