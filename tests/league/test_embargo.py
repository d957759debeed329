"""Between rolling and publishing, nothing public changes by a single byte."""

import pytest
from django.test import Client
from django.urls import reverse

from league.awards.ropes import give_ropes
from league.entries.actions import save_entry
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.shows.actions import publish_show
from matches.stories.comments import post_comment
from matches.stories.following import set_following
from matches.stories.owing import nudge_all
from matches.stories.running_order import move_slot
from matches.stories.writers import assign_writers
from tests.support.crawling import crawl, fetch, guessed_addresses
from tests.support.lab import work_out_the_odds
from tests.support.leagues import Fed, roll_now, work_the_queue
from tests.support.stories import cut_promo, write

pytestmark = pytest.mark.slow


@pytest.fixture
def fed(db):
    """Week 1 is history and week 2 is locked. C2 sits it out."""
    fed = Fed(teams=3, size=2)
    fed.season.shows_odds = True
    fed.season.save()
    fed.show(1, "A1 v B1", "A2 v C1", "B2 v C2")
    write(fed["A1"].handler, "An old story", match=fed.week(1).matches.first())
    give_ropes(actor=fed.booker, show=fed.week(1), wrestlers=[fed["A1"], fed["C1"]])
    zenith = fed.booking("A1 v B2 v C1", "zenith")
    set_following(actor=fed["C2"].handler, subject=fed["A1"], is_following=True)
    fed.show(2, "A1 v C1", "A1 A2 v B1 B2", "A2 v B1 v C1", zenith, until="locked")
    fed.turn_on(promos_per_match=1, promo_words=50)
    for speaker in ("A1", "C1"):
        cut_promo(fed[speaker], fed.week(2).matches.first())
    post_comment(actor=fed["A1"].handler, subject=fed.week(2), text="Watch this, @c2")
    work_out_the_odds()
    return fed


def decide_and_correct(fed, show):
    singles, tag, three_way, zenith = show.matches.all()
    staff = {"actor": fed.booker}
    roll_now(show=show, **staff)
    save_entry(actor=fed["A1"].handler, match=zenith, wrestler=fed["A1"], text="My zugzwang")
    enter_written_result(match=zenith, winning_sides=[0], note="The best story", **staff)
    void_match(match=singles, reason="The wrong list", roll_again=True, **staff)
    enter_ruling(match=tag, by="disqualification", against=0, reason="A chair", **staff)
    (winner,) = three_way.outcomes.get().winning_sides
    enter_ruling(match=three_way, by="forfeit", against=winner, reason="Walked out", **staff)
    work_the_queue(show)


def write_it_up(fed, show):
    singles, tag, three_way, _ = show.matches.all()
    assign_writers(actor=fed.booker, match=three_way, writers=[fed["B2"].handler])
    write(fed["A1"].handler, "It ended in zugzwang.", title="Zugzwang", match=singles)
    write(fed["B1"].handler, "A draft of a zugzwang.", match=tag, hand_in=False)
    cast = [fed["A1"], fed["C1"]]
    promo = write(fed["A1"].handler, "I won by zugzwang, @c2!", show=show, characters=cast)
    nudge_all(actor=fed.booker, show=show)
    move_slot(actor=fed.booker, show=show, key=f"segment-{promo.pk}", place=2)


def changed(client, pages):
    return [address for address, before in pages.items() if fetch(client, address) != before]


@pytest.mark.parametrize("who", ["a reader", "a handler who isn't on the card"])
def test_nothing_gives_a_result_away(fed, who):
    client, show = Client(), fed.week(2)
    if who != "a reader":
        client.force_login(fed["C2"].handler)
    ids = {fed.season.pk, show.pk, fed["A1"].pk, fed.teams["A"].pk}
    ids |= set(show.matches.values_list("pk", flat=True))
    # The story that is out, the two promos, and the three pieces that are about to be written.
    old_story = fed.week(1).pieces.get().pk
    ids |= set(range(old_story, old_story + 6))
    telling = [
        "/",
        show.get_absolute_url(),
        f"/api/v1/seasons/{fed.season.pk}/standings/",
        "/log/",
        reverse("feed"),
        reverse("search") + "?q=zugzwang",
        reverse("show-export", args=[show.pk, "bbcode"]),
        reverse("piece", args=[old_story + 3]),
        reverse("piece-export", args=[old_story + 3, "markdown"]),
    ]
    matches = f"/api/v1/matches/?season={fed.season.pk}"
    addresses = [*guessed_addresses(sorted(ids)), matches, *telling]
    # Once to find the pages, since a first visit may set a cookie or mark a notice as read.
    pages = {address: fetch(client, address) for address in crawl(client, addresses)}
    failing = {address: status for address, (status, _, _) in pages.items() if status >= 500}
    assert failing == {"/healthz/all": 503}  # rightly, since no worker is running
    assert "Chance of the Cup" in pages["/standings/"][2]
    assert 'property="og:description"' in pages[show.get_absolute_url()][2]

    decide_and_correct(fed, show)
    write_it_up(fed, show)
    work_out_the_odds()
    assert changed(client, pages) == []

    # The same comparison does see the results once they are out.
    publish_show(actor=fed.booker, show=show)
    assert changed(client, {address: pages[address] for address in telling}) == telling
