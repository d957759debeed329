import json
import re
import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import connection
from django.test import Client

from legion.core.refusals import Refusal
from roster.accounts.actions import close_account
from roster.accounts.models import ApiToken
from roster.accounts.passwords import reset_password
from roster.accounts.tokens import MOST_TOKENS
from tests.support.api import Api, failure, ok, token_of
from tests.support.people import PASSWORD

FORM = {"name": "Ring bot", "access": "full", "password": PASSWORD}
DEAD = (401, "unauthenticated", [])


def me(secret, scheme="Bearer"):
    return Client().get("/api/v1/me/", headers={"Authorization": f"{scheme} {secret}"})


def test_a_token_is_shown_once_used_and_revoked(client, handler):
    client.force_login(handler)
    made = client.post("/account/tokens/", FORM)
    secret = re.search(r"legion_\w+", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert secret not in str([*ApiToken.objects.values(), *handler.notices.values()])
    page = client.get("/account/tokens/").text
    assert "Never used" in page
    assert secret not in page
    assert "called Ring bot already" in client.post("/account/tokens/", FORM).text

    assert ok(me(secret))["token"] == {"name": "Ring bot", "read_only": False}
    assert "no-store" in me(secret, "Token")["Cache-Control"]
    assert "Last used" in client.get("/account/tokens/").text
    client.post(f"/account/tokens/{handler.api_tokens.get().pk}/revoke/")
    assert failure(me(secret)) == DEAD


def test_making_one_takes_a_login_and_the_password(client, handler):
    with_token = Client(headers={"Authorization": f"Bearer {token_of(handler)}"})
    assert "legion_" not in with_token.post("/account/tokens/", FORM).text
    client.force_login(handler)
    assert "legion_" not in client.post("/account/tokens/", FORM | {"password": "guess"}).text
    assert handler.api_tokens.count() == 1


def test_a_bad_token_is_refused_even_where_none_is_needed(client, db):
    for header in ("Bearer legion_0", "Bearer", "Bearer ü", "legion_0"):
        assert failure(client.get("/api/v1/moves/", headers={"Authorization": header})) == DEAD


def test_a_read_only_token_changes_nothing_anywhere(commissioner):
    api = Api(commissioner, read_only=True)
    paths = ok(api.get("schema/", format="json"))["paths"]
    changes = [(method, path) for path in paths for method in paths[path] if method != "get"]
    assert len(changes) > 15
    for method, path in changes:
        address = re.sub(r"\{\w+\}", "1", path).removeprefix("/api/v1/")
        assert failure(api.send(method.upper(), address)) == (403, "read_only_token", []), path


def test_tokens_end_with_the_password_and_with_the_account(handler):
    secret, link = token_of(handler), default_token_generator.make_token(handler)
    reset_password(handler=handler, token=link, new_password="a-new-turnbuckle")
    assert failure(me(secret)) == DEAD
    secret = token_of(handler)
    close_account(handler=handler)
    assert failure(me(secret)) == DEAD
    assert not ApiToken.objects.exists()


def test_there_is_a_limit(handler):
    for _ in range(MOST_TOKENS):
        token_of(handler)
    with pytest.raises(Refusal, match="can have 20 tokens"):
        token_of(handler)


def test_the_data_download_lists_tokens_without_their_secrets(client, handler):
    token_of(handler)
    client.force_login(handler)
    archive = ZipFile(BytesIO(client.get("/account/data/").getvalue()))
    [token] = json.loads(archive.read("account.json"))["api_tokens"]
    assert list(token) == ["name", "read_only", "made_at", "last_used_at"]


@pytest.mark.django_db(transaction=True)
def test_a_reader_does_not_queue_behind_a_change(handler):
    api = Api(handler)
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
            writer.execute("BEGIN IMMEDIATE")
            ok(api.get("me/"))
        assert handler.api_tokens.get().last_used_at is None
        assert connection.cursor().execute("PRAGMA busy_timeout").fetchone()[0] > 0
    ok(api.get("me/"))
    assert handler.api_tokens.get().last_used_at
