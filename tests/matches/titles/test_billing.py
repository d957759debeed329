"""Faces on the bill, and champions as they entered the show."""

import re

import pytest

from matches.results.corrections import enter_ruling, void_match
from matches.shows import actions as shows
from matches.shows.billing import cards_for
from matches.shows.models import Match
from matches.titles.actions import create_belt, crown, set_stakes, vacate
from roster.wrestlers.models import Wrestler
from tests.matches.stories.looking import read
from tests.matches.titles.test_titles import book, decide, holders
from tests.support.leagues import roll_now


@pytest.fixture
def belt(fed):
    belt = create_belt(actor=fed.booker, name="World Title", size=1)
    crown(actor=fed.booker, belt=belt, holders=[fed["A1"]], reason="Moving in")
    return belt


def champions(fed, match):
    [card] = cards_for(Match.objects.filter(pk=match.pk), fed.booker)
    return [corner.names for corner in card.corners if corner.belts]


def belted(page):
    return set(re.findall(r'class="face belted"><img src="([^"]+)"', page))


def test_every_bill_has_the_faces_and_the_champion_who_walked_in(client, fed, belt):
    Wrestler.objects.filter(name="B1").update(portrait="portraits/b1.webp")
    match = book(fed, belt, 1, "A1 v B1")
    team = match.entrants.first().team_id
    pages = [("home",), ("shows",), ("show", match.show_id), ("match", match.pk)]
    pages += [("wrestler", fed["A1"].pk), ("team", team)]

    def check():
        for page in pages:
            text = read(client, *page)
            assert 'class="face"><img src="/media/faces/b1.webp"' in text, page
            assert belted(text) == {fed["A1"].face_url}, page

    check()
    assert "A1: enters with the World Title" in read(client, "card-export", match.show_id, "bbcode")
    decide(fed, match, 1)
    assert holders(belt) == "B1"
    check()


def test_a_correction_changes_later_bills_but_not_its_own(fed, belt):
    first = decide(fed, book(fed, belt, 1, "A1 v B1"), 1)
    second = decide(fed, book(fed, belt, 2, "A1 v B1"), 1)
    assert [champions(fed, one) for one in (first, second)] == [["A1"], ["B1"]]
    void_match(actor=fed.booker, match=first, reason="Wrong", roll_again=False)
    assert [champions(fed, one) for one in (first, second)] == [["A1"], ["A1"]]


def test_an_embargoed_roll_moves_no_belt_on_any_bill_even_for_staff(client, fed, belt):
    match = fed.show(1, "A1 v B1", until="announced").matches.get()
    set_stakes(actor=fed.booker, match=match, belts=[belt])
    later = fed.show(2, "A1 v B1", until="announced").matches.get()
    roll_now(actor=fed.booker, show=match.show)
    assert belted(read(client, "shows")) == {fed["A1"].face_url}
    enter_ruling(actor=fed.booker, match=match, by="forfeit", against=0, reason="Walked out")
    assert [champions(fed, one) for one in (match, later)] == [["A1"], ["A1"]]
    shows.publish_show(actor=fed.booker, show=match.show)
    assert [champions(fed, one) for one in (match, later)] == [["A1"], ["B1"]]


def test_a_belt_is_not_billed_after_it_was_vacated(fed, belt):
    first = decide(fed, book(fed, belt, 1, "A1 v B1"), 0)
    vacate(actor=fed.booker, belt=belt, reason="Injured")
    second = decide(fed, book(fed, belt, 2, "A1 v B1"), 0)
    assert [champions(fed, one) for one in (first, second)] == [["A1"], []]


def test_a_main_event_and_a_title_match_say_so_on_their_pages(client, fed, belt):
    opener, closer = fed.show(1, "A1 v B1", "A2 v B2", until="announced").matches.all()
    set_stakes(actor=fed.booker, match=opener, belts=[belt])
    pages = [read(client, "match", one.pk) for one in (opener, closer)]
    assert ["for-title" in page for page in pages] == [True, False]
    assert ["main-event" in page for page in pages] == [False, True]


def test_a_card_leads_with_its_main_event_and_folds_every_code_in_one_place(client, fed, belt):
    cage = fed.booking("A1 v B1", stipulation="Cage <3")
    show = fed.show(1, "A2 v B2", "A2 v B1", cage, until="announced")
    first, second, last = show.matches.all()
    set_stakes(actor=fed.booker, match=last, belts=[belt])
    page = read(client, "show", show.pk)
    bills = re.findall(r'(?s)<article[^>]* id="match-(\d+)">(.*?)</article>', page)
    assert [int(pk) for pk, _ in bills] == [last.pk, first.pk, second.pk]
    for mark in ("Main event", 'class="stipulation">Cage <3', belt.picture_url):
        assert [mark in bill for _, bill in bills] == [True, False, False]
    [fold] = re.findall(r"(?s)<summary>Fair dice.*?</details>", page)
    assert all(match.seals.get().commitment in fold for match in (first, second, last))


def test_a_named_team_is_billed_above_its_members(client, fed):
    match = fed.show(1, "A1 A2 v B1 B2", until="announced").matches.get()
    match.entrants.filter(side=0).update(billed_as="The <Aces>")
    page = read(client, "match", match.pk)
    assert re.search(r'class="name .*The <Aces>.*\s*<span class="members .*A1.*A2', page)
    assert page.count('class="members ') == 1
