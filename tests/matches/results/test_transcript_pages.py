import pytest
from django.db import connection
from django.utils.html import escape

from legion.engine.markup import FORMATS, render
from matches.results.tasks import roll_match
from roster.accounts.models import Role
from tests.support.bouts import AWKWARD_NAMES, bout_of
from tests.support.people import make_handler


def test_a_waiting_page_asks_again_until_the_match_is_rolled(exhibit, client):
    waiting, rolled = exhibit(rolled=False), exhibit(bout_of("Cy", "Di"))
    assert 'http-equiv="refresh"' in client.get(waiting.get_absolute_url()).text
    assert client.get(waiting.get_absolute_url(), headers={"HX-Request": "true"}).status_code == 204
    assert client.get(rolled.get_absolute_url(), headers={"HX-Request": "true"})["HX-Refresh"]


def test_a_roll_that_lands_while_the_page_is_built_does_not_reload_it(exhibit, client):
    match = exhibit(rolled=False)
    waiting = [match.pk]

    def roll_once_the_match_is_read(execute, sql, *rest):
        if waiting and 'FROM "matches_outcome"' in sql:
            roll_match(waiting.pop())
        return execute(sql, *rest)

    with connection.execute_wrapper(roll_once_the_match_is_read):
        page = client.get(match.get_absolute_url()).text
    assert "Play-by-play" in page
    assert "The dice are rolling" not in page
    assert 'http-equiv="refresh"' not in page


def test_the_page_shows_every_die(exhibit, client):
    match = exhibit()
    legend = 2
    page = client.get(match.get_absolute_url()).text
    assert page.count('<span class="die') - legend == len(match.outcomes.get().result["dice"])


def test_a_long_match_is_read_in_pages_whose_bars_join_up(exhibit, client):
    match = exhibit(bout_of(*"ABCDEFGH", hp=250))
    first, second = (client.get(match.get_absolute_url(), {"page": n}).context for n in (1, 2))
    assert len(first["replay"].rows) == 600
    after = [bar.hp_after for bar in first["replay"].bars]
    assert after == [bar.hp_before for bar in second["replay"].bars] != [250] * 8


def test_names_stay_text(exhibit, client):
    match = exhibit(bout_of(*AWKWARD_NAMES))
    client.force_login(make_handler("booker", Role.BOOKER))
    for url in ("/matches/?kind=exhibitions", match.get_absolute_url()):
        page = client.get(url).text
        assert all(escape(name) in page for name in AWKWARD_NAMES)
        assert "<script>alert" not in page


@pytest.mark.parametrize("style", FORMATS)
def test_exports_are_plain_text(exhibit, client, style):
    match = exhibit()
    response = client.get(f"/matches/{match.pk}/as/{style}/")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text == render(match.outcomes.get().transcript, style)


@pytest.mark.parametrize("url", ["/matches/9/", f"/matches/{'9' * 30}/", "/matches/9/as/pdf/"])
def test_a_bad_address_is_not_found(db, client, url):
    assert client.get(url).status_code == 404


def test_an_empty_list_says_what_to_do(db, client):
    assert 'href="/exhibition/">Roll' in client.get("/matches/", {"page": "²"}).text
