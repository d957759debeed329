"""Two matches for one belt on a show: neither's billing may depend on the other's result."""

import pytest

from matches.results.corrections import enter_written_result
from matches.shows import actions as shows
from matches.shows.billing import cards_for
from matches.shows.card import add_match
from matches.shows.schedule import add_special
from matches.titles.actions import create_belt, crown, retire, set_stakes
from tests.matches.stories.looking import read
from tests.matches.titles.playing import book, decide
from tests.matches.titles.test_champions import news
from tests.wording import Says


def bills(fed, show):
    cards = cards_for(show.matches.all(), fed.booker)
    return [(one.billing, one.is_for_a_title, [c.belts for c in one.corners]) for one in cards]


@pytest.mark.parametrize(
    ("holders", "line_ups"),
    [
        (["A1"], ["A1 v B1", "A1 v B2"]),
        ([], ["A1 v B1", "A2 v B2"]),
        (["A1", "A2"], ["A1 A2 v B1 B2", "A1 A2 v B2 C1"]),
    ],
)
def test_the_second_match_is_billed_as_it_was_announced(fed, client, holders, line_ups):
    fed.sign("C1")
    belt = create_belt(actor=fed.booker, name="World Title", size=len(holders) or 1)
    if holders:
        crown(actor=fed.booker, belt=belt, holders=[fed[one] for one in holders], reason="Moved")
    show = add_special(actor=fed.booker, season=fed.season, title="Two Falls")
    for line_up in line_ups:
        match = add_match(
            actor=fed.booker, show=show, booking=fed.booking(line_up, is_written=True)
        )
        set_stakes(actor=fed.booker, match=match, belts=[belt])
    shows.announce_show(actor=fed.booker, show=show)
    shows.lock_show(actor=fed.booker, show=show)
    announced = bills(fed, show)
    assert all(is_for_a_title for _, is_for_a_title, _ in announced)

    for one in show.matches.all():
        enter_written_result(actor=fed.booker, match=one, winning_sides=[1])
    shows.publish_show(actor=fed.booker, show=show)
    assert bills(fed, show) == announced
    first, second = cards_for(show.matches.all(), fed.booker)
    assert (first.belts[0].crowns, second.belts[0].crowns) == (True, False)
    assert second.verdict == Says("World Title", "earlier")
    assert "no longer counts" not in read(client, "match", match.pk)
    assert "no longer counts" in read(client, "title", belt.pk)
    assert news(fed, "B1") == [Says("B1", "won", "World Title")]


def test_retiring_a_belt_changes_only_the_bills_that_follow(fed, belt):
    past, coming = decide(fed, book(fed, belt, 1, "A1 v B1"), 0), book(fed, belt, 2, "A1 v B1")
    retire(actor=fed.booker, belt=belt, reason="Melted down")
    decide(fed, coming, 1)
    assert [bills(fed, one.show)[0][1] for one in (past, coming)] == [True, False]


def test_vacant_tag_belts_are_won_in_the_plural(fed):
    belts = create_belt(actor=fed.booker, name="Tag Titles", size=2)
    match = decide(fed, book(fed, belts, 1, "A1 A2 v B1 B2"), 1)
    [card] = cards_for([match], fed.booker)
    assert "the Tag Titles are no longer vacant" in card.verdict
    assert [corner.belts for corner in card.corners] == [[], []]
