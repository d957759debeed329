import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from league.knockouts.actions.ties import book_due_ties
from matches.shows.actions import announce_show, lock_show, publish_show
from tests.league.knockouts.playing import play, rule, start, ties_on
from tests.support.accessibility import PHONE, assert_usable
from tests.support.api import Api, failure, ok
from tests.support.browser import log_in_as
from tests.support.leagues import Fed
from tests.wording import Says, lines_of


def read(address, person=None):
    client = Client()
    if person:
        client.force_login(person)
    response = client.get(address)
    assert response.status_code == 200
    return re.sub(r'[A-Za-z0-9]{64}"', '"', response.text)


def test_with_the_rule_off_there_is_no_trace(fed, client):
    show = fed.show(1, "A1 v B1", until="draft")
    client.force_login(fed.booker)
    for route in ("knockouts", "knockout-start", "api-knockouts"):
        assert client.get(reverse(route, args=[fed.season.pk])).status_code == 404
    assert client.post(reverse("show-cup-ties", args=[show.pk])).status_code == 404
    for address in ("/", fed["A1"].get_absolute_url(), reverse("show-card", args=[show.pk])):
        with CaptureQueriesContext(connection) as queries:
            assert "knockout" not in client.get(address).text
        assert not any('FROM "league_knockout"' in query["sql"] for query in queries)


def test_a_cup_stays_readable_once_the_rule_is_off(fed):
    cup = start(fed, "A1 B1")
    play(fed, 1, "B1")
    fed.turn_on(has_cups=False)
    assert "Won by" in read(reverse("knockouts", args=[fed.season.pk]))
    assert "Cup winner" in read(cup.get_absolute_url())
    assert "Cup winner" in read(fed["B1"].get_absolute_url())
    assert "Iron Cup</a>" not in read(fed["A1"].get_absolute_url())


def test_neither_a_draft_card_nor_an_embargoed_result_shows(fed):
    cup = start(fed)
    addresses = [
        cup.get_absolute_url(),
        reverse("knockouts", args=[fed.season.pk]),
        reverse("api-knockout", args=[cup.pk]),
    ]
    unbooked = [read(address) for address in addresses]
    show = fed.week(1)
    book_due_ties(actor=fed.booker, show=show)
    assert [read(address) for address in addresses] == unbooked
    assert "On the draft card" in read(addresses[0], fed.booker)

    announce_show(actor=fed.booker, show=show)
    lock_show(actor=fed.booker, show=show)

    def seen():
        pages = [*addresses, fed["A1"].get_absolute_url(), fed["B2"].get_absolute_url()]
        return [read(address, person) for address in pages for person in (None, fed.booker)]

    locked = seen()
    for match, winner in zip(show.matches.all(), ("B2", "B1"), strict=True):
        rule(fed, match, winner)
    assert seen() == locked
    publish_show(actor=fed.booker, show=show)
    assert "final is next" in read(fed["B2"].get_absolute_url())
    assert "Still in" not in read(fed["A1"].get_absolute_url())


def test_a_match_says_which_tie_it_is_and_when_it_no_longer_counts(fed):
    cup = start(fed)
    semi_final = play(fed, 1, "A1", "B1").matches.first()
    final = play(fed, 2, "A1").matches.get()
    assert "Iron Cup: Final" in read(final.show.get_absolute_url())
    assert f"{cup.get_absolute_url()}#tie-3" in read(final.get_absolute_url())
    rule(fed, semi_final, "B2")
    assert Says("no longer counts", "cup") in lines_of(read(final.get_absolute_url()))
    assert Says("no longer part", "cup") in lines_of(read(cup.get_absolute_url()))


def test_the_form_names_a_bad_line_and_keeps_what_was_typed(fed, client):
    fed.turn_on("cups")
    client.force_login(fed.booker)
    address = reverse("knockout-start", args=[fed.season.pk])
    typed = {"name": "<b>Cup", "seeding": "given", "entrants": "b2\r\n\r\n<Nobody>\r\nA1"}
    page = client.post(address, typed).text
    assert Says("line 3", "no active wrestler", "<Nobody>") in lines_of(page)
    assert 'value="&lt;b&gt;Cup"' in page
    page = client.post(address, typed | {"entrants": " b2 \r\nA1"}, follow=True).text
    assert page.index(">B2<") < page.index(">A1<")
    assert "<b>Cup" not in page


@pytest.mark.slow
def test_a_bigger_cup_takes_no_more_queries(db):
    fed = Fed(teams=4, size=4)
    small = start(fed, "A1 B1 C1 D1")
    big = start(fed, " ".join(f"{t}{n}" for t in "ABCD" for n in "1234"), name="Big Cup")
    play(fed, 1, *["draw"] * 10)
    book_due_ties(actor=fed.booker, show=fed.week(2))
    for route in ("knockout", "api-knockout"):
        counts = []
        for cup in (small, big):
            with CaptureQueriesContext(connection) as queries:
                read(reverse(route, args=[cup.pk]), fed.booker)
            counts.append(len(queries))
        assert counts[1] <= counts[0]


def test_a_program_runs_a_cup(fed):
    fed.turn_on("cups")
    api, show = Api(fed.booker), fed.week(1)
    entrants = [fed[name].pk for name in ("A1", "B1", "A2")]
    sent = {"name": "Iron Cup", "entrants": entrants, "seeding": "given"}
    started = ok(api.post(f"seasons/{fed.season.pk}/knockouts/", sent), 201)
    cup = f"knockouts/{started['cup']['id']}"
    assert [tie["state"] for tie in started["ties"]] == ["bye", "ready", "waiting"]
    assert started["ties"][2]["sides"] == [
        {"wrestler": {"id": entrants[0], "name": "A1"}, "rank": 1, "awaits": None},
        {"wrestler": None, "rank": None, "awaits": 2},
    ]
    (match,) = ok(api.post(f"shows/{show.pk}/cup-ties/"))["matches"]
    assert ok(api.get(f"{cup}/"))["ties"][1]["matches"] == [
        {"match": match, "show": show.pk, "by": None}
    ]
    assert ok(api.put(f"{cup}/ties/2/show/", {"show": None}))["ties"][1]["state"] == "ready"
    walkover = {"winner": entrants[0], "reason": "Ill"}
    assert failure(api.put(f"{cup}/ties/2/walkover/", walkover)) == (422, "refused", ["winner"])
    assert failure(api.put(f"{cup}/ties/4/walkover/", walkover))[0] == 404
    ok(api.put(f"{cup}/ties/2/walkover/", walkover | {"winner": entrants[2]}))
    ok(api.put(f"{cup}/ties/3/show/", {"show": show.pk}))
    play(fed, 1, "A2")
    (listed,) = ok(Api().get(f"seasons/{fed.season.pk}/knockouts/"))
    assert (listed["state"], listed["winner"]["name"]) == ("won", "A2")
    assert failure(api.post(f"{cup}/call-off/", {"reason": "Sour grapes"}))[0] == 422


def test_a_booker_runs_a_cup_on_a_phone(live_server, new_page):
    fed = Fed(size=3)
    fed.turn_on("cups", "records")
    fed.show(1, "A1 v B1", "A2 v B2 v A3")
    page = new_page(viewport=PHONE, base_url=live_server.url)

    def press(name, role="button"):
        with page.expect_navigation():
            page.locator("main").get_by_role(role, name=name).click()

    page.goto(f"/login/?next={reverse('knockout-start', args=[fed.season.pk])}")
    log_in_as(page, "booker")
    page.get_by_label("Name").fill("Iron Cup")
    page.get_by_label("Drawn by lot").check()
    press("Start the cup")
    press("Walkover in Quarter-final 2", "link")
    page.get_by_role("radio").first.check()
    page.get_by_label("Reason").fill("Stuck at the airport")
    press("Give the walkover")
    expect(page.get_by_text("Walkover: Stuck at the airport")).to_be_visible()
    page.get_by_text("Check the draw").click()
    assert_usable(page)
    press("The card for Week 2", "link")
    press("Book this week")
    assert len(ties_on(fed.week(2))) == 2
    for route in ("records", "hall-of-fame"):
        page.goto(reverse(route))
        assert_usable(page)


def test_the_list_that_starts_a_cup_may_be_numbered_and_ignores_accents(client, fed):
    fed.season.has_cups = True
    fed.season.save()
    for name in ("El Niño", "2 Cold", "Zoë"):
        fed.sign(name)
    client.force_login(fed.booker)
    typed = "[list]\r\n1. el nino\r\n2 Cold\r\n#3 [b]ZOE[/b]\r\n4) À1\r\n- B1\r\n[/list]"
    sent = {"name": "Iron Cup", "seeding": "given", "entrants": typed}
    client.post(reverse("knockout-start", args=[fed.season.pk]), sent)
    names = fed.season.knockouts.get().entrants.values_list("wrestler__name", flat=True)
    assert list(names) == ["El Niño", "2 Cold", "Zoë", "A1", "B1"]
