"""Whatever goes wrong under /api/ is told in one shape."""

import json

import pytest
from django.test import Client

from roster.accounts import api as me
from tests.support.api import Api, failure, ok
from tests.support.people import make_wrestler
from tests.wording import Says

pytestmark = pytest.mark.django_db


def raw(api, body, kind="application/json"):
    return api.client.generic("POST", "/api/v1/applications/", body, kind)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"name": ', "line 1 column 10"),
        (b'{"name": "\xff"}', "UTF-8"),
        ("[" * 21 + "]" * 21, "20 deep"),
        ("[" * 100_000, "20 deep"),
        ('{"speed": ' + "9" * 5_000 + "}", "digits"),
        ('{"speed": NaN}', "NaN"),
        ('{"name": "A", "name": "B"}', "'name' twice"),
    ],
    ids=lambda value: repr(value[:16]),
)
def test_unreadable_json_is_refused_with_the_cause(handler, body, cause):
    reply = raw(Api(handler), body)
    assert failure(reply) == (400, "malformed", [])
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize(
    ("body", "fields"),
    [
        ({"nmae": "Ann"}, ["nmae"]),
        ({"\ud800": 1}, ["\\ud800"]),
        ({"name": "A\0"}, ["name"]),
        ({"name": "A\ud800"}, ["name"]),
        ({"kind": "\ud800"}, ["kind"]),
        ({"name": 5, "speed": "5"}, ["name", "speed"]),
        ({"speed": 10**30}, ["speed"]),
        ({"speed": True}, ["speed"]),
        ({"strategy": [{"name": "DDT", "level": 3}, {"name": "DDT"}]}, ["strategy.1.level"]),
        ({"strategy": [0] * 201}, ["strategy"]),
        ({"strategy": [], "strategy_text": ""}, [None]),
        ([], [None]),
        (None, [None]),
    ],
)
def test_a_bad_value_is_named(handler, body, fields):
    assert failure(raw(Api(handler), json.dumps(body))) == (400, "invalid", fields)
    assert not handler.applications.exists()


def test_an_error_stays_short_however_much_is_wrong(handler):
    reply = Api(handler).post("applications/", {f"{n}" * 300: 1 for n in range(1_000)})
    assert len(reply.json()["problems"]) == 100
    assert len(reply.content) < 200_000


def test_each_other_failure_has_its_status_and_code(handler):
    api = Api(handler)
    assert failure(Api().get("me/")) == (401, "unauthenticated", [])
    assert Api().get("me/")["WWW-Authenticate"] == "Bearer"
    assert failure(api.post("awards/")) == (403, "not_allowed", [])
    for address in ("nothing/", "wrestlers/7/", "wrestlers/99999999999999999999/", "../v2/"):
        assert failure(api.get(address)) == failure(api.post(f"{address}x/"))
        assert failure(api.get(address)) == (404, "not_found", [])
    assert failure(Api().delete("wrestlers/")) == (405, "wrong_method", [])
    assert Api().delete("wrestlers/")["Allow"] == "GET, HEAD, OPTIONS"
    assert failure(raw(api, " " * (2 * 2**20 + 1))) == (413, "too_large", [])
    assert failure(raw(api, "name=Ann", "text/plain")) == (415, "not_json", [])


def test_a_fault_gives_nothing_away(handler, monkeypatch):
    monkeypatch.setattr(me.Me, "get", lambda *_: {}["a secret"])
    api = Api(handler)
    api.client.raise_request_exception = False
    reply = api.get("me/")
    assert failure(reply) == (500, "server_error", [])
    assert b"a secret" not in reply.content


def test_a_session_needs_the_csrf_token_for_a_change(handler):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(handler)
    assert ok(browser.get("/api/v1/me/"))["token"] is None
    start = {"path": "/api/v1/applications/", "data": {}, "content_type": "application/json"}
    assert failure(browser.post(**start)) == (403, "csrf_failed", [])
    browser.get("/account/")
    ok(browser.post(**start, headers={"X-CSRFToken": browser.cookies["csrftoken"].value}), 201)


@pytest.mark.parametrize(
    ("address", "field"),
    [
        ("wrestlers/?page=0", "page"),
        ("wrestlers/?page=last", "page"),
        ("wrestlers/?page_size=201", "page_size"),
        ("wrestlers/?handler=99999999999999999999", "handler"),
        ("wrestlers/?q=%00", "q"),
        ("wrestlers/?staus=active", "staus"),
        ("wrestlers/?level=1&level=2", "level"),
        ("awards/?revoked=maybe", "revoked"),
        ("moves/?level=6", "level"),
        ("moves/?levle=1", "levle"),
    ],
)
def test_a_bad_filter_is_refused_not_ignored(client, address, field):
    assert failure(client.get(f"/api/v1/{address}")) == (400, "invalid", [field])


def test_pages_lead_to_each_other_and_end(client):
    for name in "ABC":
        make_wrestler(name)
    first = ok(Api().get("wrestlers/", page_size=2))
    second = ok(client.get(first["next"]))
    assert [one["name"] for one in first["results"] + second["results"]] == ["A", "B", "C"]
    assert (first["count"], first["previous"], second["next"]) == (3, None, None)
    assert Api().get("wrestlers/", page=2).json()["detail"] == Says("last page", 1)
