import errno
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from legion.core.api import throttling
from roster.applications.actions import SUBMISSIONS
from tests.support.api import Api, failure, ok
from tests.support.people import sheet_fields
from tests.support.server import PATIENCE, user_environment

pytestmark = pytest.mark.django_db
TOO_OFTEN = (429, "too_often", [])


@pytest.fixture
def clock(settings, tmp_path, monkeypatch, _no_api_limits):
    """Three reads and one change a minute."""
    ours = {**settings.CACHES["throttles"], "LOCATION": tmp_path / "throttles"}
    settings.CACHES, now = {**settings.CACHES, "throttles": ours}, SimpleNamespace(seconds=600)
    monkeypatch.setattr(throttling, "A_MINUTE", {"reads": 3, "changes": 1})
    monkeypatch.setattr(throttling.Allowance, "timer", lambda self: now.seconds)
    return now


def test_an_account_has_one_allowance_for_all_its_tokens(clock, handler, booker):
    for _ in range(3):
        ok(Api(handler).get("me/"))
    clock.seconds += 15
    refused = Api(handler).get("me/")
    assert (failure(refused), refused["Retry-After"]) == (TOO_OFTEN, "45")
    ok(Api(booker).get("me/"))
    ok(Api(handler).post("applications/"))
    assert failure(Api(handler).post("applications/")) == TOO_OFTEN
    clock.seconds += 45
    ok(Api(handler).get("me/"))


def test_readers_and_bad_tokens_are_counted_by_address(clock):
    guesser = Client(headers={"Authorization": "Bearer legion_0"})
    assert [guesser.get("/api/v1/me/").status_code for _ in range(4)] == [401, 401, 401, 429]
    assert failure(Api().get("moves/")) == TOO_OFTEN
    ok(Client(REMOTE_ADDR="192.0.2.7").get("/api/v1/moves/"))


def test_damaged_counts_are_started_afresh(clock, tmp_path):
    ok(Api().get("moves/"))
    [counts] = (tmp_path / "throttles").iterdir()
    counts.write_bytes(bytes(100))
    assert [Api().get("moves/").status_code for _ in range(5)] == [200, 200, 200, 200, 429]


def test_a_full_disk_turns_no_reader_away(clock, monkeypatch):
    monkeypatch.setattr("tempfile.mkstemp", Mock(side_effect=OSError(errno.ENOSPC, "Full")))
    ok(Api().get("moves/"))


def test_a_read_writes_nothing_to_the_database(clock):
    with CaptureQueriesContext(connection) as queries:
        ok(Api().get("shows/"))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_separate_processes_share_the_counts(clock, tmp_path):
    script = (
        "import django; django.setup(); from django.test import RequestFactory\n"
        "from django.contrib.auth.models import AnonymousUser\n"
        "from legion.core.api.throttling import Allowance\n"
        "request = RequestFactory().get('/'); request.user = AnonymousUser()\n"
        "for _ in range(2): Allowance(request).spend(request, None)"
    )
    ours = {"DJANGO_SETTINGS_MODULE": "legion.settings", "LEGION_DATA": str(tmp_path / "data")}
    command = [sys.executable, "-c", script]
    subprocess.run(command, env=user_environment(ours), check=True, timeout=PATIENCE)
    (tmp_path / "data" / "throttles").rename(tmp_path / "throttles")
    assert [Api().get("moves/").status_code for _ in range(2)] == [200, 429]


def test_the_pages_own_limits_hold_here_too(handler):
    api = Api(handler)
    draft = ok(api.post("applications/", sheet_fields("Ann")))
    for _ in range(SUBMISSIONS.most):
        SUBMISSIONS.spend(str(handler.pk))
    refused = api.post(f"applications/{draft['id']}/submit/")
    assert failure(refused) == TOO_OFTEN
    assert 3_000 < int(refused["Retry-After"]) <= 3_600
