"""A stand-in for Discord on loopback, which holds messages to Discord's limits."""

import json
import re
import threading
from collections import defaultdict
from email import message_from_bytes
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.db import connection

from legion.core import discord
from matches.stories.discord import wire

NUMBER, TOKEN = "123456789012345678", "stand-in_T0KEN" * 4
ADDRESS = f"https://discord.com/api/webhooks/{NUMBER}/{TOKEN}"


def size(text):
    return len(text.encode("utf-16-le")) // 2


def faults_in(message):
    embeds, name = message.get("embeds", []), message.get("username", "The webhook")
    titles, texts = ([size(embed[part]) for embed in embeds] for part in ("title", "description"))
    limits = {
        "empty": message["content"].strip() or embeds,
        "content": size(message["content"]) <= 2000,
        "embeds": len(embeds) <= 10,
        "title": all(n <= 256 for n in titles),
        "description": all(0 < n <= 4096 for n in texts),
        "in all": sum(titles + texts) <= 6000,
        "users": len(message["allowed_mentions"]["users"]) <= 100,
        "username": 0 < size(name) <= 80
        and not re.search(r"discord|clyde|[@#:]|```|^(everyone|here)$", name, re.IGNORECASE),
        "avatar": re.fullmatch(r"https?://\S{1,2040}", message.get("avatar_url", "http://own")),
    }
    return [name for name, is_kept in limits.items() if not is_kept]


class _Channel(BaseHTTPRequestHandler):
    def _answer(self):
        message, server = self._message(), self.server
        server.paths.append(self.path)
        server.methods.append(self.command)
        reply = server.script.pop(0) if server.script else None
        if reply == "silence":
            self.rfile.read(1)  # Until the caller hangs up.
            return
        status, body, headers = reply or (*self._act(message), {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if status != 204:
            self.wfile.write(json.dumps(body).encode())

    do_POST = do_PATCH = do_DELETE = _answer  # noqa: N815

    def _message(self):
        """With any `files`, by name."""
        body, kind = self.rfile.read(int(self.headers["Content-Length"] or 0)), "Content-Type"
        if self.headers.get_content_type() != "multipart/form-data":
            return json.loads(body or "{}")
        form = message_from_bytes(f"{kind}: {self.headers[kind]}\r\n\r\n".encode() + body)
        parts = {p.get_param("name", header="Content-Disposition"): p for p in form.get_payload()}
        message = json.loads(parts.pop("payload_json").get_payload(decode=True))
        files = [parts[f"files[{one['id']}]"] for one in message["attachments"]]
        return message | {"files": {f.get_filename(): f.get_payload(decode=True) for f in files}}

    def _act(self, message):
        server = self.server
        number, given = re.match(
            r".*/webhooks/(\d+)/[^/?]+(?:/messages/(\d+))?", self.path
        ).groups()
        if not re.fullmatch(r"DiscordBot \(https?://\S+, \d\S*\)", self.headers["User-Agent"]):
            return 403, {"code": 40333}
        shown = server.shown[number]
        if given and given not in shown:
            return 404, {"code": 10008}
        if self.command == "DELETE":
            del shown[given]
            return 204, None
        files = message.get("files", {})
        faults = faults_in(message)
        faults += ["attachments"] * (len(message.get("attachments", [])) != len(files))
        faults += ["sender"] * bool(given and {"username", "avatar_url"} & set(message))
        if any(len(content) > 10 * 2**20 for content in files.values()):
            return 413, {"code": 40005}
        if faults:
            return 400, {"code": 50035, "errors": faults}
        if given:
            shown[given] = shown[given] | message
            return 200, {"id": given}
        server.messages.append(message)
        shown[new := str(10**18 + len(server.messages))] = message
        return (200, {"id": new}) if "wait=true" in self.path else (204, None)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def _no_real_discord(monkeypatch):
    monkeypatch.setattr(wire, "open_connection", lambda: pytest.fail("Use the `channel` fixture."))
    monkeypatch.setattr(discord, "open_connection", lambda: pytest.fail("Use `discord_login`."))


@pytest.fixture
def discord_server():
    """`script` holds the next replies: (status, body, headers), "silence", or None to accept.

    `messages` has all that were ever posted, and `shown` what each webhook's channel has now.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Channel)
    server.paths, server.messages, server.script, server.meanwhile = [], [], [], lambda: None
    server.methods, server.shown = [], defaultdict(dict)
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
        return HTTPConnection(*server.server_address, timeout=discord.TIMEOUT_SECONDS)

    monkeypatch.setattr(wire, "open_connection", open_connection)
    return server
