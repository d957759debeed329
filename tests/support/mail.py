import shutil
import subprocess
from contextlib import suppress
from email import message_from_bytes, policy
from itertools import takewhile
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread

import pytest

from legion.core.models import League


@pytest.fixture
def mail_server(settings, transactional_db, mailoutbox):
    """Mail is set up, and tasks run as changes commit. Returns the messages that were sent."""
    settings.EMAIL_HOST = "127.0.0.1"
    League(pk=1, name="Ringside", address="https://league.example").save()
    return mailoutbox


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """One file with a key and its self-signed certificate, for 127.0.0.1 and no other name."""
    if not shutil.which("openssl"):
        pytest.skip("OpenSSL is not installed.")
    folder = tmp_path_factory.mktemp("certificate")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
        "-subj /CN=loopback -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out both.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    both = folder / "both.pem"
    both.write_text(both.read_text() + (folder / "key.pem").read_text())
    return both


class _Postbox(BaseRequestHandler):
    def handle(self):
        self.server.on_call()
        self.lines, self.is_secure = self.request.makefile("rb"), False
        with suppress(OSError):
            if self.server.starts_secure:
                self._secure()
            self._answer("CALL", "220 ready")
            while line := self.lines.readline().decode().strip():
                self.server.heard.append((line, self.is_secure))
                self._obey(line.split()[0].upper())
        self.lines.close()
        self.request.close()

    def _obey(self, verb):
        if verb == "EHLO":
            offer = "250-STARTTLS\r\n" if self.server.tls else ""
            self._answer(verb, f"250-hello\r\n{offer}250 AUTH PLAIN")
        elif verb == "STARTTLS":
            self._answer(verb, "220 go on")
            self._secure()
        elif verb == "DATA":
            self._answer(verb, "354 go on")
            raw = b"".join(takewhile(lambda line: line != b".\r\n", self.lines))
            if "MESSAGE" not in self.server.replies:
                self.server.messages.append(message_from_bytes(raw, policy=policy.default))
            self._answer("MESSAGE", "250 ok")
        else:
            self._answer(verb, {"AUTH": "235 ok", "QUIT": "221 bye"}.get(verb, "250 ok"))

    def _answer(self, step, usual):
        if reply := self.server.replies.get(step, usual):
            self.request.sendall(f"{reply}\r\n".encode())

    def _secure(self):
        self.lines.close()
        self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        self.lines, self.is_secure = self.request.makefile("rb"), True


@pytest.fixture
def smtp():
    """A mail server on loopback, for a process given its `env`. `on_call` may hold a caller up.

    `replies` gives a step another answer, or None for silence. `heard` has each command, and
    whether it came encrypted. With a context in `tls` it offers STARTTLS, or `starts_secure`.
    """
    with ThreadingTCPServer(("127.0.0.1", 0), _Postbox) as server:
        server.daemon_threads, server.messages, server.on_call = True, [], lambda: None
        server.replies, server.heard, server.tls, server.starts_secure = {}, [], None, False
        server.env = {
            "EMAIL_URL": f"smtp://127.0.0.1:{server.server_address[1]}",
            "DEFAULT_FROM_EMAIL": "office@example.org",
        }
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
