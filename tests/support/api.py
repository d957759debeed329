"""Calling the API as a program does."""

import json
from uuid import uuid4

import pytest
from django.test import Client

from legion.core.api import throttling
from roster.accounts.tokens import make_token


def token_of(person, *, read_only=False):
    return make_token(handler=person, name=uuid4().hex, read_only=read_only)


class Api:
    """`Api(booker).post("shows/1/roll/")` gives a response. With nobody, it is a reader."""

    def __init__(self, person=None, *, read_only=False):
        self.secret = person and token_of(person, read_only=read_only)
        headers = {"Authorization": f"Bearer {self.secret}"} if person else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, **query):
        return self.client.get(f"/api/v1/{path}", query)

    def send(self, method, path, body=None):
        data = "" if body is None else json.dumps(body)
        return self.client.generic(method, f"/api/v1/{path}", data, "application/json")

    def post(self, path, body=None):
        return self.send("POST", path, body)

    def put(self, path, body=None):
        return self.send("PUT", path, body)

    def patch(self, path, body=None):
        return self.send("PATCH", path, body)

    def delete(self, path, body=None):
        return self.send("DELETE", path, body)


def ok(response, status=None):
    """The JSON of a reply that went well."""
    assert response.status_code in ([status] if status else [200, 201, 202, 204]), response.content
    return response.json() if response.content else None


def failure(response):
    """`(status, code, the fields at fault)` of a reply that didn't."""
    body = response.json()
    assert list(body) == ["code", "detail", "problems"], body
    return response.status_code, body["code"], [problem["field"] for problem in body["problems"]]


@pytest.fixture(autouse=True)
def _no_api_limits(monkeypatch):
    """Tests share an address and reuse ids, so together they would meet the limits."""
    monkeypatch.setattr(throttling, "A_MINUTE", dict.fromkeys(throttling.A_MINUTE, 10**9))
