"""The card editor, the captains' page, absences, and what waits on the home page."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import escape

from league.booking.absences import declare_absence
from league.booking.actions import book_week
from league.booking.feature import to_dos
from league.booking.orders import issue_challenge
from matches.shows.models import Show
from roster.seasons.models import Season
from roster.teams.actions import join_team
from roster.wrestlers.models import Wrestler
from tests.support.leagues import Fed
from tests.wording import Says, lines_of

pytestmark = pytest.mark.django_db
AWKWARD = 'Zoë "O\'Dea" <3 [b]'


@pytest.fixture
def staff(client, fed):
    client.force_login(fed.booker)
    return client


def at(route, row):
    return reverse(route, args=[row.pk])


def sides(fed, line_up):
    listed = enumerate(line_up.split(" v "), start=1)
    return {f"side-{n}": [fed[name].pk for name in side.split()] for n, side in listed}


def test_one_click_lands_on_the_card_with_an_announce_button(staff, fed):
    fed.sign(AWKWARD)
    page = staff.post(at("show-book", fed.week(3)), {"seed": "mine"}, follow=True).text
    assert at("show-announce", fed.week(3)) in page
    assert f"{escape(AWKWARD)} has a match" in page
    assert fed.week(3).booking_seed in page
    assert fed.week(3).booking_seed != "mine"


def test_roulettes_seed_is_public_once_the_card_is(staff, fed):
    show = fed.week(3)
    book_week(actor=fed.booker, show=show)
    staff.logout()
    assert show.booking_seed not in staff.get(at("show", show)).text
    Show.objects.filter(pk=show.pk).update(state="announced")
    assert show.booking_seed in staff.get(at("show", show)).text


def test_booking_over_a_hand_made_card_asks_first(staff, fed):
    show = fed.show(1, "A1 v B1", until="draft")
    asked = staff.post(at("show-book", show))
    assert show.matches.count() == 1
    answer = {"replacing": asked.context["fingerprint"], "discard_edits": ""}
    staff.post(at("show-book", show), answer)
    assert show.matches.count() == 2


def test_the_editor_explains_every_clash(staff, fed):
    fed.sign("Free")
    fed.sign("Spare")
    fed.show(1, "A1 v B1", until="announced")
    show = fed.show(4, "A1 v B1", "A1 v A2", "B2 v Free", until="announced")
    declare_absence(actor=fed.booker, wrestler=fed["B2"], show=show)
    Wrestler.objects.filter(name="B1").update(handler=fed["A1"].handler)
    Wrestler.objects.filter(name="Free").update(status="retired")
    reply = staff.get(at("show-card", show))
    for clash in (
        "A1 and A2 are teammates",
        "A1 and B1 have the same handler",
        "A1 is booked twice",
        "B2 is absent",
        "A rematch: A1 and B1",
        "Free is no longer active",
        "6 points are on offer, but Team B can win 4",
    ):
        assert clash in reply.text
    assert [one.name for one, _ in reply.context["review"].unbooked] == ["Spare"]


def test_a_handicap_match_with_a_loan_is_added_once_and_survives_being_saved_again(staff, fed):
    loan = {"lent": fed.sign("Free").pk, "lent_to": fed.teams["A"].pk}
    form = {"type": "tag", "stipulation": "Cage", "elimination": "on", "token": "once", **loan}
    for _ in range(2):
        staff.post(at("card-match-add", fed.week(1)), form | sides(fed, "A1 A2 Free v B1"))
    match = fed.week(1).matches.get()
    assert (str(match), match.stipulation, match.elimination) == ("A1, A2 & Free vs. B1", "Cage", 1)
    assert match.entrants.get(on_loan=True).team == fed.teams["A"]
    page = staff.get(at("card-match-change", match)).text
    chosen = [fed[name].pk for name in ("A1", "A2", "Free", "B1")] + list(loan.values())
    assert re.findall(r'value="(\d+)" selected', page) == [str(pk) for pk in chosen]


def test_a_battle_royal_is_ticked_from_a_list_on_an_extra_show(staff, fed):
    show = fed.season.shows.create(kind="special")
    form = {"type": "battle-royal", "is_crowd": "on"}
    reply = staff.post(at("card-match-add", show), form | {"everyone": ""})
    ticked = reply.context["form"].parts[0].line_up.chosen
    page = staff.post(at("card-match-add", show), form | {"crowd": list(ticked)}, follow=True)
    assert show.matches.get().entrants.count() == 4
    assert page.context["review"].count == 0


@pytest.mark.parametrize(
    ("line_up", "extra", "why"),
    [
        ("A1 v A1", {}, "in this match twice"),
        ("A1 A2 v B1", {}, "two sides of one wrestler"),
        ("A1 v B1", {"side-3": ["\0", "9" * 30]}, "no longer on the roster"),
        ("A1 v B1", {"lent": "1", "lent_to": ""}, "A loan needs"),
    ],
)
def test_an_impossible_line_up_comes_back_as_it_was_chosen(staff, fed, line_up, extra, why):
    form = {"type": "singles", "stipulation": "Ladder", **sides(fed, line_up), **extra}
    page = staff.post(at("card-match-add", fed.week(1)), form).text
    assert why in page
    assert 'value="Ladder"' in page
    assert f'value="{fed["A1"].pk}" selected' in page
    assert not fed.week(1).matches.exists()


def test_the_forms_buttons_add_places_and_save_nothing(staff, fed):
    def places(button):
        form = {"type": "tag", **sides(fed, "A1 v B1"), **button}
        reply = staff.post(at("card-match-add", fed.week(1)), form)
        return [len(side) for side in reply.context["form"].parts[0].line_up.sides]

    assert places({"set_out": ""}) == [2, 2]
    assert places({"grow": "2"}) == [1, 2]
    assert places({"grow": "side"}) == [1, 1, 1]
    assert not fed.week(1).matches.exists()


def test_moving_and_removing_are_safe_to_click_twice(staff, fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", "A1 v B2", until="draft")
    first, second, third = show.matches.all()
    for form in [{"match": third.pk, "position": 1}, {"match": second.pk, "remove": ""}] * 2:
        assert staff.post(at("show-card", show), form).status_code == 302
    assert list(show.matches.all()) == [third, first]


def test_captains_agree_a_challenge_that_a_third_cannot_see(client):
    fed = Fed(3, 2)
    url = at("show-orders", fed.week(1))
    client.force_login(fed["A1"].handler)
    client.post(url, {"challenger": fed["A2"].pk, "opponent": fed["B2"].pk})
    answer = {"challenge": fed.week(1).challenges.get().pk, "reply": "accepted"}
    client.force_login(fed["C1"].handler)
    assert client.get(url, {"team": fed.teams["A"].pk}).context["rows"] == []
    assert "no longer there" in client.post(url, answer, follow=True).text
    assert [task.button for task in to_dos(fed["B1"].handler, Season.current())] == ["Answer"]
    client.force_login(fed["B1"].handler)
    assert Says("A2 vs. B2", "accepted") in lines_of(client.post(url, answer, follow=True).text)
    assert to_dos(fed["B1"].handler, Season.current()) == []


def test_a_captain_is_asked_for_pairs_and_the_editor_notices_late_ones(client):
    fed = Fed(2, 4, weeks=["synergy"])
    show = fed.show(1, "A1 A2 v B1 B2", until="draft")
    captain, url = fed["A1"].handler, at("show-orders", show)
    assert [task.url for task in to_dos(captain, Season.current())] == [url]
    client.force_login(captain)
    assert "needs two wrestlers" in client.post(url, {"starter_1": fed["A3"].pk}).text
    client.post(url, {"starter_1": fed["A3"].pk, "partner_1": fed["A1"].pk})
    assert to_dos(captain, Season.current()) == []
    client.force_login(fed.booker)
    assert "The pair A3 &amp; A1 isn" in client.get(at("show-card", show)).text
    Show.objects.filter(pk=show.pk).update(state=Show.State.ANNOUNCED)
    client.force_login(captain)
    assert "<li>A3 &amp; A1</li>" in client.get(url).text


def test_a_handler_declares_and_withdraws_an_absence_and_staff_are_prompted(client, fed):
    show = fed.show(1, "A2 v B1", until="announced")
    form = {"wrestler": fed["A2"].pk, "show": show.pk}
    client.force_login(fed["A2"].handler)
    assert "Can make it" in client.post(reverse("absences"), form, follow=True).text
    assert [task.button for task in to_dos(fed.booker, Season.current())] == ["Change the card"]
    client.post(reverse("absences"), form | {"withdraw": ""})
    assert to_dos(fed.booker, Season.current()) == []


@pytest.mark.parametrize(
    ("until", "is_offered"),
    [("draft", False), ("announced", False), ("rolled", True), ("published", True)],
)
def test_the_next_week_is_offered_once_this_one_is_under_way(fed, until, is_offered):
    assert [(t.url, t.press) for t in to_dos(fed.booker, Season.current())] == [
        (at("show-book", fed.week(1)), 1)
    ]
    fed.show(1, "A1 v B1", until=until)
    assert [t.url for t in to_dos(fed.booker, Season.current())] == [
        at("show-book", fed.week(2))
    ] * is_offered


@pytest.mark.slow
def test_queries_do_not_grow_with_the_roster_or_history(client, fed, commissioner):
    def book(seed):
        book_week(actor=fed.booker, show=fed.week(4), seed=seed)
        declare_absence(actor=fed.booker, wrestler=fed[f"A{seed}"], show=fed.week(6))
        two = {"challenger": fed[f"A{seed}"], "opponent": fed[f"B{seed}"]}
        issue_challenge(actor=commissioner, show=fed.week(4), **two)

    def queries():
        urls = [at(name, fed.week(4)) for name in ("show-card", "card-match-add", "show-orders")]
        urls += [at("show-orders", fed.week(5)), reverse("absences")]
        captain = fed["B1"].handler
        with CaptureQueriesContext(connection) as asked:
            assert {client.get(url).status_code for url in urls} == {200}
            assert to_dos(captain, Season.current())
            assert to_dos(commissioner, Season.current())
        return len(asked)

    client.force_login(commissioner)
    book("1")
    queries()
    before = queries()
    fed.season.team_size = 4
    fed.season.save()
    for name in ("A3", "A4", "B3", "B4"):
        join_team(fed.sign(name), fed.teams[name[0]])
    fed.show(2, "A1 A2 v B1 B2", "A3 A4 v B3 B4")
    book("2")
    assert queries() == before
