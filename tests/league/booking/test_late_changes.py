"""A card after it is booked: absences, retirements, loans, and two tabs on one match."""

import pytest
from django.urls import reverse

from league.booking.absences import declare_absence
from league.knockouts.actions.running import start_cup
from league.knockouts.actions.ties import book_due_ties
from legion.core.models import LogEntry
from matches.shows.card import move_match
from roster.wrestlers.models import Wrestler
from tests.support.api import Api
from tests.support.tabs import Tab
from tests.wording import Says, lines_of

SAVE = "Save the match"


@pytest.fixture
def staff(fed, client):
    client.force_login(fed.booker)
    return client


def editor(staff, match):
    return Tab(staff, reverse("card-match-change", args=[match.pk]))


def places(match):
    return [(one.name, one.team and one.team.name, one.on_loan) for one in match.entrants.all()]


@pytest.mark.parametrize(
    ("stage", "button", "after"),
    [("draft", "Announce", "announced"), ("announced", "Roll", "locked")],
)
def test_an_absence_after_booking_is_named_and_asked_about(fed, staff, stage, button, after):
    show = fed.show(1, "A1 v B1", "A2 v B2", until=stage)
    tab = Tab(staff, show.get_absolute_url())
    declare_absence(actor=fed["A2"].handler, wrestler=fed["A2"], show=show)
    assert fed.booker.notices.filter(subject__startswith="A2 is absent").exists()
    for address in ("/", show.get_absolute_url()):
        assert Says("card", "A2 (absent)") in lines_of(staff.get(address).text)

    assert Says("card", "A2 (absent)") in lines_of(tab.press(button).text)
    Wrestler.objects.filter(name="B1").update(status="retired")
    assert Says("A2 (absent)", "B1", "no longer active") in lines_of(
        tab.press(f"{button} it as it is").text
    )
    assert fed.week(1).state == stage
    tab.press(f"{button} it as it is")
    assert fed.week(1).state == after


def test_substitute_marks_who_is_absent_or_booked(fed, staff):
    fed.sign("Free")
    show = fed.show(1, "A1 v B1", "A2 v B1", until="announced")
    declare_absence(actor=fed.booker, wrestler=fed["B2"], show=show)
    page = staff.get(reverse("match-substitute", args=[show.matches.first().pk])).text
    assert all(f">{label}<" in page for label in ("B2 (absent)", "A2 (booked)", "Free"))


def test_a_match_with_a_retired_wrestler_takes_a_stipulation_and_keeps_their_loan(fed, staff):
    loan = {fed.sign("Free"): fed.teams["A"]}
    match = fed.show(1, fed.booking("Free v B1", loans=loan), until="announced").matches.get()
    Wrestler.objects.filter(name__in=["Free", "B2"]).update(status="retired")
    assert editor(staff, match).press(SAVE, stipulation="Cage").moved_on
    match.refresh_from_db()
    assert (match.stipulation, places(match)[0]) == ("Cage", ("Free", "Team A", True))
    tab = editor(staff, match).press(SAVE, **{"side-2": fed["B2"].pk})
    assert "B2 isn&#x27;t an active wrestler" in tab.text


@pytest.mark.parametrize(("name", "on_loan"), [("A2", False), ("Other", True)])
def test_a_wrestler_on_loan_can_be_swapped_out(fed, staff, name, on_loan):
    fed.sign("Other")
    loan = {fed.sign("Free"): fed.teams["A"]}
    match = fed.show(1, fed.booking("Free v B1", loans=loan), until="draft").matches.get()
    assert editor(staff, match).press(SAVE, **{"side-1": fed[name].pk}).moved_on
    assert places(match)[0] == (name, "Team A", on_loan)


def test_a_cup_tie_offers_no_time_limit_and_refuses_one(fed, staff):
    fed.turn_on("cups", "time_limits")
    entrants = [fed[name] for name in ("A1", "A2", "B1", "B2")]
    start_cup(actor=fed.booker, season=fed.season, name="Iron", entrants=entrants, seeding="table")
    book_due_ties(actor=fed.booker, show=fed.week(1))
    tie = fed.week(1).matches.first()
    tab = editor(staff, tie)
    assert 'name="time_limit"' not in tab.text
    assert 'name="is_exhibition"' not in tab.text
    assert tab.press(SAVE, stipulation="Cage").moved_on
    sides = [[one.wrestler_id] for one in tie.entrants.all()]
    body = {"type": "singles", "sides": sides, "time_limit": 30}
    reply = Api(fed.booker).put(f"matches/{tie.pk}/booking/", body)
    assert reply.json()["detail"] == Says("cup tie", "no time limit")
    tie.refresh_from_db()
    assert (tie.stipulation, tie.time_limit) == ("Cage", None)


def test_removing_a_match_from_an_announced_card_asks_first(fed, staff):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    form = {"match": show.matches.first().pk, "remove": ""}
    tab = Tab(staff, staff.post(reverse("show-card", args=[show.pk]), form).url)
    assert show.matches.count() == 2
    assert Says("A1 vs. B1", "off the card") in lines_of(tab.press("Remove it").text)
    assert [str(match) for match in show.matches.all()] == ["A2 vs. B2"]


def test_reordering_an_announced_card_is_logged_once(fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    match = show.matches.last()
    for _ in range(2):
        move_match(actor=fed.booker, match=match, position=1)
    [entry] = LogEntry.objects.filter(summary__startswith="moved")
    assert entry.summary == Says("moved", "A2 vs. B2", "1 of 2", show)


def test_an_older_tab_keeps_a_newer_line_up_and_asks_if_both_changed_it(fed, staff):
    match = fed.show(1, "A1 v B1", until="draft").matches.get()
    first, second, third = (editor(staff, match) for _ in range(3))
    first.press(SAVE, **{"side-1": fed["A2"].pk})
    assert second.press(SAVE, stipulation="Cage").moved_on
    match.refresh_from_db()
    assert (str(match), match.stipulation) == ("A2 vs. B1", "Cage")

    assert third.press(SAVE, **{"side-2": fed["B2"].pk}).asks
    assert "A2 vs. B1" in third.text
    third.press("Keep mine")
    match.refresh_from_db()
    assert (str(match), match.stipulation) == ("A1 vs. B2", "Cage")


def test_a_pick_can_be_cleared_and_an_older_tab_leaves_other_picks_alone(fed, staff):
    fed.turn_on("pick_em")
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    one, other = (f"match-{match.pk}" for match in show.matches.all())
    address = reverse("pick-em-picks", args=[show.pk])
    Tab(staff, address).press("Save my picks", **{one: fed["A1"].pk})
    older = Tab(staff, address)
    Tab(staff, address).press("Save my picks", **{other: fed["B2"].pk})
    assert f'name="{one}" value=""' in older.text
    older.press("Save my picks", **{one: ""})
    assert [pick.entrant.name for pick in fed.booker.predictions.all()] == ["B2"]
