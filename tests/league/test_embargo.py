"""Between rolling and publishing, nothing public changes by a single byte."""

import pytest
from django.test import Client

from matches.corrections import enter_ruling, enter_written_result, void_match
from matches.shows import publish_show
from tests.support.crawling import crawl, fetch, guessed_addresses
from tests.support.leagues import Fed, roll_now, work_the_queue


@pytest.fixture
def fed(db):
    """Week 1 is history and week 2 is locked. C2 sits it out."""
    fed = Fed(teams=3, size=2)
    fed.show(1, "A1 v B1", "A2 v C1", "B2 v C2")
    zenith = fed.booking("A1 v B2 v C1", "zenith")
    fed.show(2, "A1 v C1", "A1 A2 v B1 B2", "A2 v B1 v C1", zenith, until="locked")
    return fed


def decide_and_correct(fed, show):
    singles, tag, three_way, zenith = show.matches.all()
    staff = {"actor": fed.booker}
    roll_now(show=show, **staff)
    enter_written_result(match=zenith, winning_sides=[0], note="The best story", **staff)
    void_match(match=singles, reason="The wrong list", roll_again=True, **staff)
    enter_ruling(match=tag, by="disqualification", against=0, reason="A chair", **staff)
    (winner,) = three_way.outcomes.get().winning_sides
    enter_ruling(match=three_way, by="forfeit", against=winner, reason="Walked out", **staff)
    work_the_queue(show)


def changed(client, pages):
    return [address for address, before in pages.items() if fetch(client, address) != before]


@pytest.mark.parametrize("who", ["a reader", "a handler who isn't on the card"])
def test_nothing_gives_a_result_away(fed, who):
    client, show = Client(), fed.week(2)
    if who != "a reader":
        client.force_login(fed["C2"].handler)
    ids = {fed.season.pk, show.pk, fed["A1"].pk, fed.teams["A"].pk}
    ids |= set(show.matches.values_list("pk", flat=True))
    addresses = [*guessed_addresses(sorted(ids)), f"/api/v1/matches/?season={fed.season.pk}"]
    # Once to find the pages, since a first visit may set a cookie or mark a notice as read.
    pages = {address: fetch(client, address) for address in crawl(client, addresses)}
    assert all(status < 500 for status, _, _ in pages.values())

    decide_and_correct(fed, show)
    assert changed(client, pages) == []

    # The same comparison does see the results once they are out.
    publish_show(actor=fed.booker, show=show)
    telling = ["/", show.get_absolute_url(), f"/api/v1/seasons/{fed.season.pk}/standings/", "/log/"]
    assert changed(client, {address: pages[address] for address in telling}) == telling
