"""A stand-in for Discord on loopback, which holds messages to Discord's limits."""

import json
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.db import connection

from legion.core import discord
from matches.stories.discord import wire

NUMBER, TOKEN = "123456789012345678", "stand-in_T0KEN" * 4
ADDRESS = f"https://discord.com/api/webhooks/{NUMBER}/{TOKEN}"


def faults_in(message):
    def size(text):
        return len(text.encode("utf-16-le")) // 2

    embeds = message.get("embeds", [])
    titles, texts = ([size(embed[part]) for embed in embeds] for part in ("title", "description"))
    limits = {
        "empty": message["content"].strip() or embeds,
        "content": size(message["content"]) <= 2000,
        "embeds": len(embeds) <= 10,
        "title": all(n <= 256 for n in titles),
        "description": all(0 < n <= 4096 for n in texts),
        "in all": sum(titles + texts) <= 6000,
        "users": len(message["allowed_mentions"]["users"]) <= 100,
    }
    return [name for name, is_kept in limits.items() if not is_kept]


class _Channel(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.paths.append(self.path)
        if self.server.script:
            reply = self.server.script.pop(0)
        else:
            reply = (400, {"errors": faults_in(message)}, {}) if faults_in(message) else None
        if reply == "silence":
            self.rfile.read(1)  # Until the caller hangs up.
            return
        if reply is None:
            self.server.messages.append(message)
        status, body, headers = reply or (200, {"id": "1"}, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def _no_real_discord(monkeypatch):
    monkeypatch.setattr(wire, "open_connection", lambda: pytest.fail("Use the `channel` fixture."))
    monkeypatch.setattr(discord, "open_connection", lambda: pytest.fail("Use `discord_login`."))


@pytest.fixture
def discord_server():
    """`script` holds the next replies: (status, body, headers), "silence", or None to accept."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Channel)
    server.paths, server.messages, server.script, server.meanwhile = [], [], [], lambda: None
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def channel(_no_real_discord, monkeypatch, transactional_db, discord_server):
    """`discord_server`, with this process posting to it."""
    server = discord_server

    def open_connection():
        assert not connection.in_atomic_block
        server.meanwhile()
        return HTTPConnection(*server.server_address, timeout=wire.TIMEOUT_SECONDS)

    monkeypatch.setattr(wire, "open_connection", open_connection)
    return server
