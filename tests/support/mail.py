from email import message_from_bytes, policy
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest

from legion.core.models import League


@pytest.fixture
def mail_server(settings, transactional_db, mailoutbox):
    """Mail is set up, and tasks run as changes commit. Returns the messages that were sent."""
    settings.EMAIL_HOST = "127.0.0.1"
    League(pk=1, name="Ringside", address="https://league.example").save()
    return mailoutbox


class _Postbox(StreamRequestHandler):
    def handle(self):
        self.server.on_call()
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                raw = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.messages.append(message_from_bytes(raw, policy=policy.default))
            self.wfile.write(b"250 ok\r\n")


@pytest.fixture
def smtp():
    """A mail server on loopback, for a process given its `env`. `on_call` may hold a caller up."""
    with ThreadingTCPServer(("127.0.0.1", 0), _Postbox) as server:
        server.daemon_threads, server.messages, server.on_call = True, [], lambda: None
        server.env = {
            "EMAIL_URL": f"smtp://127.0.0.1:{server.server_address[1]}",
            "DEFAULT_FROM_EMAIL": "office@example.org",
        }
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
