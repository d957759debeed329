"""A stand-in for Discord's OAuth2 on loopback, which holds each request to Discord's docs."""

import json
import re
import secrets
import threading
from html import escape
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.db import connection

from legion.core import discord
from legion.core.models import League

CLIENT_ID, CLIENT_SECRET = "111111111111111111", "stand-in-secret"
SET_UP = {"DISCORD_CLIENT_ID": CLIENT_ID, "DISCORD_CLIENT_SECRET": CLIENT_SECRET}
ZOE = {"id": "222222222222222222", "username": "zoe.slams", "global_name": None}
MAX = {"id": "333333333333333333", "username": "max_power", "global_name": "Max"}


class _Discord(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/oauth2/authorize?"):
            onward = escape(self.server.consent(self.path, self.server.at_the_keyboard))
            self._send(200, f'<a href="{onward}">Authorize</a>'.encode(), "text/html")
        elif self.path == "/api/v10/users/@me":
            user = self.server.tokens.get(self.headers["Authorization"].removeprefix("Bearer "))
            self._answer((200, user) if user else (401, {"code": 0}))
        else:
            self._send(404, b"")

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        assert self.path == "/api/v10/oauth2/token"
        assert self.headers["Content-Type"] == "application/x-www-form-urlencoded"
        assert form["grant_type"] == "authorization_code"
        user, address = self.server.codes.pop(form["code"], (None, None))
        if (form["client_id"], form["client_secret"]) != (CLIENT_ID, CLIENT_SECRET):
            self._answer((401, {"error": "invalid_client"}))
        elif not user or form["redirect_uri"] != address:
            self._answer((400, {"error": "invalid_grant"}))
        else:
            self.server.tokens[token := secrets.token_hex()] = user
            grant = {"token_type": "Bearer", "expires_in": 604800, "scope": "identify"}
            self._answer((200, grant | {"access_token": token, "refresh_token": token[::-1]}))

    def _answer(self, usual):
        assert re.match(r"DiscordBot \(https?://.+, .+\)", self.headers["User-Agent"])
        reply = (self.server.script.pop(0) if self.server.script else None) or usual
        if reply == "silence":
            self.rfile.read(1)  # Until the caller hangs up.
        elif reply != "hang up":
            status, body = reply
            self._send(status, body if isinstance(body, bytes) else json.dumps(body).encode())

    def _send(self, status, body, kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """`script` holds the API's next replies: (status, body), "silence", "hang up" or None."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Discord)
        self.codes, self.tokens, self.script, self.at_the_keyboard = {}, {}, [], ZOE
        self.patience = 20

    def consent(self, address, user):
        """Where Discord sends a browser, once `user` has pressed Authorize at that address."""
        asked = dict(parse_qsl(urlsplit(address).query))
        state, back = asked.pop("state"), asked.pop("redirect_uri")
        usual = {"response_type": "code", "scope": "identify", "prompt": "consent"}
        assert asked == usual | {"client_id": CLIENT_ID}
        self.codes[code := secrets.token_hex()] = user, back
        return f"{back}?{urlencode({'code': code, 'state': state})}"


@pytest.fixture
def discord_login(_no_real_discord, db, settings, monkeypatch):
    """A league at http://testserver that logs in with the stand-in."""
    server, depth = StandIn(), len(connection.atomic_blocks)
    threading.Thread(target=server.serve_forever, args=[0.001], daemon=True).start()

    def open_connection():
        assert len(connection.atomic_blocks) <= depth, "The league would wait on Discord."
        return HTTPConnection(*server.server_address, timeout=server.patience)

    monkeypatch.setattr(discord, "open_connection", open_connection)
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")  # The stand-in has no certificate.
    settings.DISCORD_CLIENT_ID, settings.DISCORD_CLIENT_SECRET = CLIENT_ID, CLIENT_SECRET
    settings.DISCORD_CONSENT_PAGE = f"http://127.0.0.1:{server.server_port}/oauth2/authorize"
    league = League.current()
    league.address = "http://testserver"
    league.save()
    yield server
    server.shutdown()
    server.server_close()
