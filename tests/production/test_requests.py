"""What happens to every request, whichever page it is for."""

import gzip
from datetime import timedelta
from ipaddress import ip_network

import pytest
from django.contrib.sessions.models import Session
from django.http import HttpResponse
from django.templatetags.static import static
from django.utils import timezone

from legion.core import static_files
from legion.core.middleware import MAX_REQUEST_BYTES, content_security_policy
from legion.core.models import Attempt
from legion.core.proxy import see_through_proxy
from legion.ops.tasks import sweep


@pytest.mark.parametrize(
    ("peer", "trail", "visitor"),
    [
        ("10.0.0.2", "192.0.2.1", "192.0.2.1"),
        ("::ffff:10.0.0.2", "2001:db8::1", "2001:db8::1"),
        ("10.0.0.2", "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        ("10.0.0.2", "198.51.100.9, 192.0.2.1, 10.0.0.3", "192.0.2.1"),
        ("10.0.0.2", "198.51.100.9, unknown", "10.0.0.2"),
        ("10.0.0.2", "", "10.0.0.2"),
    ],
)
def test_a_trusted_proxy_names_the_visitor(rf, settings, peer, trail, visitor):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    headers = {"X-Forwarded-For": trail, "X-Forwarded-Proto": "https"}
    request = see_through_proxy(lambda seen: seen)(rf.get("/", REMOTE_ADDR=peer, headers=headers))
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (visitor, True)


@pytest.mark.parametrize("peer", ["127.0.0.1", "192.0.2.1", ""])
def test_with_no_proxy_nobody_is_believed(rf, peer):
    headers = {"X-Forwarded-For": "198.51.100.9", "X-Forwarded-Proto": "https"}
    request = see_through_proxy(lambda seen: seen)(rf.get("/", REMOTE_ADDR=peer, headers=headers))
    assert (request.META["REMOTE_ADDR"], request.is_secure()) == (peer, False)
    assert "HTTP_X_FORWARDED_FOR" not in request.META


@pytest.mark.parametrize("path", ["/", "/nowhere/", "/api/v1/matches/", "/static/img/mark.svg"])
def test_every_reply_has_a_strict_policy(client, db, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_a_view_may_have_a_policy_of_its_own(rf):
    own = HttpResponse(headers={"Content-Security-Policy": "sandbox"})
    assert (
        content_security_policy(lambda _: own)(rf.get("/"))["Content-Security-Policy"] == "sandbox"
    )


def test_a_request_over_the_limit_is_refused_unread(client, db):
    assert client.get("/", CONTENT_LENGTH=str(MAX_REQUEST_BYTES)).status_code == 200
    for path in ("/", "/api/v1/matches/"):
        refused = client.get(path, CONTENT_LENGTH=str(MAX_REQUEST_BYTES + 1))
        assert (refused.status_code, "32 MB" in refused.text) == (413, True)


def test_a_missing_slash_keeps_the_method(client, db):
    moved = client.post("/api/v1/matches")
    assert (moved.status_code, moved.url) == (308, "/api/v1/matches/")


def test_a_changed_file_gets_a_new_address_and_only_that_is_kept(client, db, settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path]
    addresses = []
    try:
        for text in ("old", "newer"):
            (tmp_path / "look.css").write_text(text)
            static_files.current_stamp.cache_clear()  # as a restart would
            addresses.append(static("look.css"))
        old, new = map(client.get, addresses)
        assert old.getvalue() == new.getvalue() == b"newer"
        assert "immutable" not in old["Cache-Control"]
        assert "immutable" in new["Cache-Control"]
        missing = client.get(static("missing.css"))
        assert missing.status_code == 404
        assert "immutable" not in missing.get("Cache-Control", "")
    finally:
        static_files.current_stamp.cache_clear()


def test_styles_are_compressed_for_a_browser_that_takes_it(client):
    address = static("css/theme.css")
    packed = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert packed["Content-Encoding"] == "gzip"
    assert gzip.decompress(packed.getvalue()) == client.get(address).getvalue()


def test_the_sweep_deletes_only_what_has_expired(db):
    for key, minutes in (("past", -1), ("future", 1)):
        moment = timezone.now() + timedelta(minutes=minutes)
        Session.objects.create(session_key=key, expire_date=moment)
        Attempt.objects.create(key=key, expires_at=moment)
    sweep()
    assert [session.pk for session in Session.objects.all()] == ["future"]
    assert [attempt.key for attempt in Attempt.objects.all()] == ["future"]
