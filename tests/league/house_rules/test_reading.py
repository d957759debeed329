import re

import pytest
from django.utils.html import escape

from league.house_rules.actions import add_try_out, set_copies
from legion.engine.house import stamina
from legion.engine.house.deck import STARTER_DECK
from matches.shows import actions as shows
from matches.shows.card import set_card
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from tests.support.queries import queries_for
from tests.wording import Says, lines_of


def announce_try_out(commissioner, fed, title="Trial"):
    show = add_try_out(actor=commissioner, season=fed.season, title=title, rules=["cards"])
    set_card(actor=fed.booker, show=show, bookings=[fed.booking("A1 v B1")])
    shows.announce_show(actor=fed.booker, show=show)
    return show


def test_with_every_rule_off_there_is_no_trace(client, fed):
    for url in ("/rules/", fed.season.get_absolute_url(), "/api/v1/seasons/"):
        assert not re.search(r"house.rule|whose rules", client.get(url).text, re.IGNORECASE)


@pytest.mark.parametrize("rule", HouseRule)
def test_a_rule_is_listed_alone(client, fed, rule):
    fed.turn_on(rule.value)
    page = client.get("/rules/").text
    assert set(re.findall(r'id="house-(\w+)"', page)) - {"dice"} == {rule.value}
    assert f"#house-{rule.value}" in client.get(fed.season.get_absolute_url()).text
    assert client.get("/api/v1/seasons/").json()["results"][0]["house_rules"] == [rule.value]


def test_every_number_on_the_page_is_found_in_the_engine(client, fed, settings, monkeypatch):
    (engine,) = settings.TEMPLATES
    options = engine["OPTIONS"] | {"string_if_invalid": "NOT FOUND: %s"}
    settings.TEMPLATES = [engine | {"OPTIONS": options}]
    monkeypatch.setattr(stamina, "DICE_FROM_A_BREATH", 7)
    fed.turn_on(*HouseRule)
    page = client.get("/rules/").text.partition('<section id="house"')[2]
    assert "NOT FOUND" not in page
    assert "gets 7 dice back" in page
    assert "3 at level 1, 4 at level 2, 4 at level 3, 5 at level 4." in page
    assert all(escape(card.words) in page for card in STARTER_DECK)


def test_an_earlier_season_can_be_picked(client, fed):
    fed.turn_on("stamina")
    Season.objects.create(number=2, name="Season 2")
    page = client.get("/rules/").text
    assert Says("Season 2", "standard rules") in lines_of(page)
    assert f'href="?season={fed.season.pk}"' in page
    assert 'id="house-stamina"' in client.get("/rules/", {"season": fed.season.pk}).text


def test_a_try_out_keeps_the_deck_that_it_locked_with(client, commissioner, fed):
    show = announce_try_out(commissioner, fed)
    assert f'href="?show={show.pk}"' in client.get("/rules/").text
    set_copies(actor=commissioner, season=fed.season, copies={"Low Blow": 0})
    shows.lock_show(actor=fed.booker, show=show)
    set_copies(actor=commissioner, season=fed.season, copies={"Steel Chair": 0})
    page = client.get("/rules/", {"show": show.pk}).text
    assert ("Steel Chair" in page, "Low Blow" in page) == (True, False)


def test_a_try_out_is_staffs_until_it_is_announced(client, commissioner, fed):
    show = add_try_out(actor=commissioner, season=fed.season, title="Trial", rules=["arena"])
    assert "Trial" not in client.get("/rules/").text
    assert client.get("/rules/", {"show": show.pk}).status_code == 404
    client.force_login(fed.booker)
    assert 'id="house-arena"' in client.get("/rules/", {"show": show.pk}).text


@pytest.mark.parametrize("key", ["season", "show"])
@pytest.mark.parametrize("typed", ["", "x", "-1", "²", "9" * 30, "999999"])
def test_an_unknown_season_or_show_is_not_found(client, db, key, typed):
    assert client.get("/rules/", {key: typed}).status_code == 404


def test_the_page_asks_no_more_for_more_try_outs(client, commissioner, fed):
    def queries():
        return len(queries_for(client, "/rules/"))

    announce_try_out(commissioner, fed)
    before = queries()
    announce_try_out(commissioner, fed, "Another")
    Season.objects.create(number=2, name="Season 2", has_cards=True)
    assert queries() == before
