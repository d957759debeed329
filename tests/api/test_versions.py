"""A program that sends a `version` never writes over a change that it hasn't read."""

import pytest

from roster.wrestlers.api.characters import EXAMPLE_LIST
from tests.support.api import Api, failure, ok

STALE = (422, "refused", ["version"])


@pytest.mark.parametrize(
    ("method", "part", "read_at", "first", "second"),
    [
        ("PATCH", "profile/", "profile/", {"persona": "First"}, {"persona": "Second"}),
        ("PUT", "status/", "", {"status": "inactive"}, {"status": "retired"}),
        (
            "PUT",
            "strategy/",
            "strategy/",
            {"strategy": EXAMPLE_LIST[::-1]},
            {"strategy": EXAMPLE_LIST},
        ),
    ],
)
def test_the_second_of_two_programs_must_read_again(fed, method, part, read_at, first, second):
    api, base = Api(fed["A1"].handler), f"wrestlers/{fed['A1'].pk}/"
    read = {"version": ok(api.get(base + read_at))["version"]}
    saved = ok(api.send(method, base + part, first | read))
    before = ok(api.get(base + read_at))
    assert failure(api.send(method, base + part, second | read)) == STALE
    assert ok(api.get(base + read_at)) == before
    assert saved["version"] == before["version"]
    ok(api.send(method, base + part, second | {"version": saved["version"]}))


def test_a_shows_version_follows_its_times_and_not_its_progress(fed):
    show = fed.show(1, "A1 v B1", until="draft")
    api, path = Api(fed.booker), f"shows/{show.pk}/"
    read = {"version": ok(api.get(path))["version"]}
    ok(api.post(f"{path}announce/"))
    ok(api.patch(f"{path}times/", {"publish_at": "2090-03-24T20:00:00Z", "reason": "Late"} | read))
    assert failure(api.patch(path, {"title": "Mayhem"} | read)) == STALE


def test_a_match_has_a_new_version_once_it_is_changed(fed):
    match = fed.show(1, "A1 v B1", until="draft").matches.get()
    api, path = Api(fed.booker), f"matches/{match.pk}/"
    sent = {"type": "singles", "version": ok(api.get(path))["version"]}
    ok(api.put(f"{path}booking/", sent | {"sides": [[fed["A1"].pk], [fed["B2"].pk]]}))
    stale = api.put(f"{path}booking/", sent | {"sides": [[fed["A2"].pk], [fed["B1"].pk]]})
    assert failure(stale) == STALE


def test_a_version_is_no_way_for_staff_to_watch_a_list(fed):
    own, path = Api(fed["A1"].handler), f"wrestlers/{fed['A1'].pk}/strategy/"
    sent = {"strategy": EXAMPLE_LIST, "reason": "Asked"}
    for version in (ok(own.get(path))["version"], "a guess"):
        assert Api(fed.booker).put(path, sent | {"version": version}).status_code == 403


@pytest.mark.parametrize("version", ["", None, 3, ["a"], "x" * 65])
def test_a_version_is_a_short_string(fed, version):
    reply = Api(fed["A1"].handler).patch(f"wrestlers/{fed['A1'].pk}/profile/", {"version": version})
    assert failure(reply) == (400, "invalid", ["version"])
