"""Anyone can put any words in an exhibition, so it gets no audience, and staff can remove it."""

import pytest

from legion.core.models import LogEntry
from matches.results.tasks import roll_match
from matches.shows.models import Match
from tests.support.api import Api, ok
from tests.support.bouts import bout_of
from tests.support.tabs import Tab
from tests.wording import Says

LISTS = ["/", "/matches/", "/matches/?kind=exhibitions", "/api/v1/matches/?exhibition=true"]


def test_it_keeps_its_addresses_and_is_in_no_public_list(exhibit, fed, client):
    match = exhibit(bout_of("Buy Pills", "Bo"))
    for _ in ("a visitor", "a handler"):
        for address in (*LISTS, "/feed.xml", "/stories/search/?q=Buy"):
            reply = client.get(address)
            assert (reply.status_code, "Buy Pills" in reply.text) == (200, False), address
        client.force_login(fed["A1"].handler)
    page = client.get(match.get_absolute_url()).text
    assert "kept until 2,000 newer ones" in page
    assert '<meta name="robots" content="noindex' in page
    assert "Remove it" not in page
    assert client.get(f"/api/v1/matches/{match.pk}/").json()["name"] == "Buy Pills vs. Bo"


@pytest.mark.parametrize("rolled", [True, False])
def test_staff_list_and_remove_one_and_the_log_does_not_repeat_it(exhibit, fed, client, rolled):
    match = exhibit(bout_of("Buy Pills", "Bo"), rolled=rolled)
    client.force_login(fed.booker)
    assert "Buy Pills" in client.get("/matches/?kind=exhibitions").text
    assert "Buy Pills" not in Tab(client, f"/matches/{match.pk}/remove/").press("Remove it").text
    roll_match(match.pk)
    assert client.get(match.get_absolute_url()).status_code == 404
    assert LogEntry.objects.get().summary == Says("removed", "exhibition", match.pk)
    assert "Buy Pills" not in LogEntry.objects.get().summary


def test_only_staff_remove_one_by_the_api(exhibit, fed):
    address = f"matches/{exhibit().pk}/"
    ok(Api(fed["A1"].handler).delete(address), 403)
    ok(Api(fed.booker).delete(address), 204)
    assert not Match.objects.exists()
