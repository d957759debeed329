"""The web server, waitress, as a thread of this process."""

from threading import Thread
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from legion.core.request_size import MAX_REQUEST_BYTES
from legion.serving.address import Address
from legion.wsgi import application


class WebServer:
    def __init__(self, address: Address) -> None:
        address.listen()
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            application,
            map=self._channels,
            sockets=[address.listener],
            ident="Legion",
            clear_untrusted_proxy_headers=False,  # legion.core.proxy decides whom to trust
            max_request_body_size=MAX_REQUEST_BYTES + 1,  # the first size that is refused
            # A browser holds several connections open; select() on Windows can watch 512.
            connection_limit=500,
        )
        self._thread = Thread(target=self._server.run, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """Give the requests in hand a few seconds to finish, then close every connection."""
        self._server.accepting = False
        self._server.task_dispatcher.shutdown()
        if self.is_alive():
            # Sockets are closed by the thread that is waiting on them.
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
            self._thread.join(5)
