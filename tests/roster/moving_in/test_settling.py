"""Unfinished sheets, and handlers who sign up after their wrestlers have moved in."""

import re

import pytest
from django.urls import reverse

from league.booking.actions import book_week
from league.lab import asking
from league.lab.opponents import public_sheets
from league.seasons.past_results import PastResult, enter_past_results
from league.seasons.rollover import roll_over, undo_rollover
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.sheets.unfinished import format_entries
from matches.results.models import Outcome
from matches.shows.card import Booking, add_match
from matches.shows.models import Entrant
from roster.moving_in.batch import move_in
from roster.moving_in.settling import awaiting_handlers, finish_sheet, hand_over_awaited
from roster.seasons.house_rules import HouseRule
from roster.teams.actions import join_team
from roster.wrestlers.models import Wrestler
from tests.league.together.full_house import addresses_about, pages_at
from tests.support.crawling import crawl
from tests.support.people import make_handler, make_unfinished, sheet_fields

WHOLE = Wrestler(**sheet_fields("Whole"))
SHEET = {"attributes": WHOLE.attributes, "strategy": WHOLE.strategy_list, "finisher": "The End"}
TYPED = {"strength": 5, "speed": 5, "agility": 4, "finisher": "The End"} | {
    "strategy_text": format_entries(WHOLE.strategy_list)
}
PARTS = {
    "nothing": {},
    "attributes": {"strength": 4, "speed": 4, "agility": 4},
    "moves": {"strategy": WHOLE.strategy, "finisher": "Old"},
    "no finisher": {"strength": 5, "speed": 5, "agility": 4, "strategy": WHOLE.strategy},
}


def on_team_a(fed, name="A3", **fields):
    fed.turn_on(team_size=9)
    rookie = make_unfinished(name, fed["A1"].handler, **fields)
    join_team(rookie, fed.teams["A"])
    return rookie


def enter_a_past_win(fed, winner):
    result = PastResult(Booking("singles", [[winner], [fed["B1"]]]), [0], Outcome.By.DECISION)
    enter_past_results(actor=fed.booker, show=fed.week(1), results=[result])


@pytest.mark.parametrize("has", PARTS)
def test_a_wrestler_is_booked_only_once_the_handler_has_finished_the_sheet(client, fed, has):
    rookie = on_team_a(fed, **PARTS[has])
    booking = Booking("singles", [[rookie], [fed["B1"]]], is_written=True)
    with pytest.raises(Refusal, match="A3 isn't finished"):
        add_match(actor=fed.booker, show=fed.week(1), booking=booking)
    assert rookie.pk not in public_sheets(fed.season)

    client.force_login(rookie.handler)
    address = reverse("wrestler-finish", args=[rookie.pk])
    assert address in client.get("/").text
    assert client.post(address, TYPED).url == rookie.get_absolute_url()
    rookie.refresh_from_db()
    assert (rookie.strength, rookie.finisher) == (PARTS[has].get("strength", 5), "The End")
    assert address not in client.get("/").text
    assert rookie.pk in public_sheets(fed.season)
    assert fed.show(1, Booking("singles", [[rookie], [fed["B1"]]])).is_published


def test_an_unfinished_wrestler_has_a_team_and_a_past_but_no_card_and_no_lab(client, fed):
    rookie = on_team_a(fed)
    enter_a_past_win(fed, rookie)
    assert Entrant.objects.get(wrestler=rookie).team == fed.teams["A"]
    book_week(actor=fed.booker, show=fed.week(2))
    booked = Entrant.objects.filter(match__show=fed.week(2)).values_list("name", flat=True)
    assert {"A1", "A3"} & set(booked) == {"A1"}
    client.force_login(fed.booker)
    editor = client.get(reverse("show-card", args=[fed.week(2).pk])).text
    assert "A3" in editor.partition("be booked until")[2]
    for own, against in ((rookie, None), (fed["A1"], rookie)):
        with pytest.raises(Refusal, match="sheet of A3"):
            asking.weigh_points(actor=own.handler, wrestler=own, against=against)


def test_the_usual_rules_hold_for_the_level_that_was_brought(client, booker, handler):
    [veteran] = move_in(actor=booker, text="Name,Handler,HP\nVeteran,handler,74")
    client.force_login(handler)
    address = reverse("wrestler-finish", args=[veteran.pk])
    form = client.post(address, TYPED | {"strategy_text": "Chop", "finisher": ""}).context["form"]
    assert set(form.errors) == {"points", "strategy_text", "finisher"}
    assert "16" in form.errors["points"][0]
    sixteen = {"STR": 6, "SPD": 5, "AGY": 5}
    with pytest.raises(Refusal, match="0 entries"):
        finish_sheet(
            actor=handler, wrestler=veteran, **SHEET | {"attributes": sixteen, "strategy": []}
        )
    assert Wrestler.objects.get().lacks == ["attributes", "moves", "a finisher"]


def test_staff_finish_a_sheet_only_if_it_has_no_handler_and_nobody_twice(booker, handler):
    with pytest.raises(NotAllowed):
        finish_sheet(actor=booker, wrestler=make_unfinished("Theirs", handler), **SHEET)
    stray = make_unfinished("Stray")
    finish_sheet(actor=booker, wrestler=stray, **SHEET)
    assert list(Wrestler.objects.bookable()) == [stray]
    with pytest.raises(Refusal, match="already"):
        finish_sheet(actor=booker, wrestler=stray, **SHEET)


def test_undoing_a_rollover_leaves_a_finished_sheet_finished(fed, commissioner):
    early, late = on_team_a(fed), on_team_a(fed, "A4")
    roll_over(actor=commissioner, season=fed.season)
    finish_sheet(actor=early.handler, wrestler=early, **SHEET)
    undo_rollover(actor=commissioner, season=fed.season, reason="Too soon")
    assert list(Wrestler.objects.unfinished()) == [late]


def test_staff_hand_over_all_of_a_handlers_characters_and_nobody_else_learns_the_name(
    client, booker
):
    ann, *_ = move_in(actor=booker, text="Name,Handler\nAnn,Davy Q\nBo,@davy q\nCy,Eve\nDi,")
    namesake, real = make_handler("Davy Q"), make_handler("the-real-one")
    assert not namesake.wrestlers.exists()
    with pytest.raises(NotAllowed):
        hand_over_awaited(actor=namesake, awaited="eve", to=namesake)
    client.force_login(real)
    assert "Davy" not in client.get(ann.get_absolute_url()).text
    client.force_login(booker)
    assert "Davy" in client.get(ann.get_absolute_url()).text
    address = reverse("move-in-handlers")
    assert f"{address}?to={real.pk}" in client.get(real.get_absolute_url()).text
    page = client.get(address).context
    sent = {"awaited": page["form"].fields["awaited"].choices[0][0], "to": real.pk}
    move_in(actor=booker, text="Name,Handler\nEd,Eve")
    assert "changed after" in client.post(address, sent | {"saw": page["acts_on"]}).text
    client.post(address, sent)
    assert [one.name for one in real.wrestlers.all()] == ["Ann", "Bo"]
    assert list(awaiting_handlers()) == ["eve"]
    assert "Davy" not in client.get(reverse("log")).text


@pytest.mark.slow
@pytest.mark.parametrize("viewer", ["visitor", "handler", "commissioner"])
def test_no_page_or_reply_breaks_or_gives_the_awaited_name_away(client, fed, commissioner, viewer):
    fed.turn_on(*HouseRule)
    rookies = [on_team_a(fed, f"A {has}", **fields) for has, fields in PARTS.items()]
    rookies.append(make_unfinished("A stray", awaited_handler="Davy Q"))
    enter_a_past_win(fed, rookies[0])
    book_week(actor=fed.booker, show=fed.week(2))
    if viewer != "visitor":
        client.force_login(commissioner if viewer == "commissioner" else fed["A1"].handler)
    rookies[-1].handler = fed.booker  # Only so that each has a handler's page to visit.
    addresses = pages_at(client, addresses_about(fed, [fed.week(1), fed.week(2)], rookies))
    pages = crawl(client, addresses)
    assert [address for address, page in pages.items() if page[0] >= 500] == []
    figure = re.compile(r"<(?:td|dd)>None<|&nbsp;None")
    blanks = [address for address, page in pages.items() if figure.search(page[2])]
    assert [address for address in blanks if not address.startswith("/help/")] == []
    assert any("Davy" in page[2] for page in pages.values()) == (viewer == "commissioner")
