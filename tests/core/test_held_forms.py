from html.parser import HTMLParser
from io import BytesIO

import pytest
from django.test import Client

from tests.support.people import PASSWORD

WRITING = 'Zoë "O\'Dea" </textarea><3 &amp;'


def hidden_fields(reply):
    fields = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            found = dict(attributes)
            if found.get("type") == "hidden":
                fields.setdefault(found["name"], []).append(found["value"])

    Reader().feed(reply.text)
    return fields


@pytest.fixture
def visitor(db):
    return Client(enforce_csrf_checks=True, headers={"origin": "http://testserver"})


def test_writing_outlasts_an_expired_login_and_a_wrong_password(visitor, handler):
    typed = {"contact": WRITING, "moves": ["b", "a", "b"], "password": "hush-hush"}
    token = hidden_fields(visitor.get("/login/"))
    held = visitor.post("/account/?x=1", token | typed | {"portrait": BytesIO(b"x")})
    assert held.status_code == 401
    assert "hush-hush" not in held.text
    assert "no-store" in held["Cache-Control"]
    for password in ("wrong", PASSWORD):
        login = {"username": "handler", "password": password}
        held = visitor.post("/login/", hidden_fields(held) | login)
        assert "pick portrait again" in held.text
    assert 'action="/account/?x=1"' in held.text
    assert hidden_fields(held)["moves"] == ["b", "a", "b"]
    visitor.post("/account/", hidden_fields(held))
    handler.refresh_from_db()
    assert handler.contact == WRITING


def test_a_stale_token_is_held_until_the_reader_presses_send(visitor, handler):
    visitor.force_login(handler)
    held = visitor.post("/account/", {"csrfmiddlewaretoken": "x" * 64, "contact": WRITING})
    assert held.status_code == 403
    assert "data-send-now" not in held.text
    visitor.post("/account/", hidden_fields(held))
    handler.refresh_from_db()
    assert handler.contact == WRITING


@pytest.mark.parametrize("path", ["/account/", "/login/"])
@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"origin": "http://evil.example"},
        {"origin": "http://testserver:81"},
        {"origin": "null", "referer": "http://testserver/"},
        {"referer": "http://testserver.evil.example/"},
        {"referer": "http://["},
    ],
)
def test_another_sites_form_is_never_held(handler, path, headers):
    client = Client(enforce_csrf_checks=True, headers=headers)
    client.force_login(handler)
    reply = client.post(path, {"contact": "planted", "held_for": "/account/", "held.a": "planted"})
    assert reply.status_code == 403
    assert "planted" not in reply.text


def test_a_held_form_is_never_sent_to_another_site(client, handler):
    login = {"username": "handler", "password": PASSWORD, "held_for": "//evil.example/"}
    assert client.post("/login/", login).url == "/"


@pytest.mark.parametrize("headers", [{"hx-request": "true"}, {"sec-fetch-dest": "empty"}])
def test_a_script_gets_a_plain_401(visitor, client, headers):
    for sender in (visitor, client):
        reply = sender.post("/account/", {"contact": "x"}, headers=headers)
        assert (reply.status_code, reply["Content-Type"]) == (401, "text/plain; charset=utf-8")
