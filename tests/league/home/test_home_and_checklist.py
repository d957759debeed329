import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from league.awards.cup import award_cup
from league.awards.honours import confirm_season_awards
from league.draft.captains import name_captains
from league.draft.picks import finish_draft, start_draft
from league.draft.survival import enter_placing
from league.home.bills import FRESH_FOR
from league.home.to_dos import for_viewer
from league.seasons.checklist import checklist, next_step
from league.seasons.rollover import roll_over
from league.seasons.settings import change_settings
from legion.core.models import League
from matches.shows import actions as shows
from matches.shows.card import Booking, set_card
from matches.shows.models import Show
from roster.applications.actions import save_application, submit_application
from roster.applications.review import request_changes
from roster.seasons.models import Season
from roster.teams.actions import form_team, join_team
from roster.wrestlers.models import Wrestler
from tests.support.leagues import Fed, work_the_queue
from tests.support.people import make_handler, make_wrestler, sheet_fields
from tests.support.waiting import tasks_of
from tests.wording import Says


def step_now():
    step = next_step(checklist(Season.current()))
    return f"{step.title}: {step.note}"


def test_the_checklist_names_each_step_and_its_hold_up(commissioner):
    assert step_now() == Says("16 more wrestlers", "4 more handlers")
    season = Season.current()
    act = {"actor": commissioner, "season": season}
    change_settings(**act, team_count=2, team_size=2, weeks=["challenge"])
    ann = make_handler("ann")
    four = [make_wrestler(name, ann) for name in ("Ann", "Al", "Amy")]
    assert step_now() == Says("1 more wrestler", "1 more handler")
    four.append(make_wrestler("Bo", make_handler("bo")))
    assert step_now().startswith("The All-Star Survival")
    enter_placing(**act, wrestlers=four[:2])
    assert step_now() == Says("Name the captains", "2 teams", "2 captains")
    enter_placing(**act, wrestlers=four)
    name_captains(**act)
    start_draft(**act)
    assert "to make pick 1" in step_now()
    finish_draft(**act)
    assert step_now() == Says("Week 1", "needs a card")
    show = season.shows.get(week=1)
    set_card(actor=commissioner, show=show, bookings=[Booking("singles", [four[:1], four[3:]])])
    for hold_up, do in {
        "needs announcing": shows.announce_show,
        "waits for a booker": shows.lock_show,
        "1 match to roll": shows.roll_show,
        "dice are rolling": lambda actor, show: work_the_queue(show),
        "ready to publish": shows.publish_show,
    }.items():
        assert hold_up in step_now()
        do(actor=commissioner, show=show)
    assert "To confirm: MVP" in step_now()
    confirm_season_awards(**act)
    assert step_now().startswith("The Dunn Cup")
    award_cup(**act)
    assert step_now().startswith("Roll over")
    roll_over(**act, also_returning=four)
    assert step_now().startswith("The All-Star Survival")


@pytest.mark.slow
def test_the_office_offers_staff_only_the_pages_that_they_may_open(client, commissioner, booker):
    for number in range(16):
        make_wrestler(f"W{number}", make_handler(f"w{number}") if number < 4 else None)
    for person in (commissioner, booker):
        client.force_login(person)
        links = set(re.findall(r'<a [^>]*href="(/[^"#]*)', client.get(reverse("office")).text))
        assert reverse("draft", args=[Season.current().pk]) in links
        assert [link for link in links if client.get(link).status_code >= 400] == []


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("sign_up", "way_in"),
    [("open", "Join the league"), ("invited", "invitation link"), ("closed", "isn't taking")],
)
def test_before_a_season_the_home_page_says_how_to_join(client, sign_up, way_in):
    League.objects.create(pk=1, sign_up=sign_up)
    page = client.get("/").text
    assert way_in in page


def test_a_reader_gets_the_latest_show_the_next_card_and_the_table(client, fed):
    fed.show(1, "A1 v B1")
    fed.show(2, "A1 A2 v B1 B2", until="locked")
    fed.show(3, "A2 v B2", until="draft")
    page = client.get("/").text
    assert "Week 1: Challenge" in page
    assert page.count("Read the show") == 1
    assert " wins by " not in page
    assert "Week 2: Synergy" in page
    assert "Week 3" not in page
    assert "Dunn Cup table" in page
    shows.roll_show(actor=fed.booker, show=fed.week(2))
    work_the_queue(fed.week(2))
    assert client.get("/").text == page


def test_a_show_leads_for_a_few_days_and_then_the_next_one_does(client, fed):
    out = fed.show(1, "A1 v B1")
    coming = fed.show(2, "A1 v B1", "A2 v B2", until="announced")
    Show.objects.filter(pk=coming.pk).update(title="Riot", venue="The <Pier>", blurb="No ropes.")

    def top_bill():
        return re.search(r'class="top-bill">(.*?)</section>', client.get("/").text, re.S)[1]

    assert str(out) in top_bill()
    Show.objects.filter(pk=out.pk).update(published_at=timezone.now() - FRESH_FOR)
    for words in ("Riot", "The &lt;Pier&gt;", "No ropes.", fed["A2"].face_url):
        assert words in top_bill()
    assert fed["A1"].face_url not in top_bill()
    assert str(out) in client.get("/").text


def test_an_application_waits_for_whoever_must_act(handler, booker):
    def buttons(person):
        return [task.button for task in tasks_of(person)]

    assert buttons(handler) == ["Make a wrestler"]
    application = save_application(actor=handler, application=None, fields=sheet_fields("Ann"))
    assert buttons(handler) == ["Finish it"]
    submit_application(actor=handler, application=application)
    assert buttons(handler) == []
    assert "Review" in buttons(booker)
    request_changes(actor=booker, application=application, note="More colour")
    assert buttons(handler) == ["Mend it"]
    assert "Review" not in buttons(booker)


def test_tasks_come_soonest_first_and_a_step_is_not_said_twice(commissioner, fed):
    fed.show(1, "A1 v B1", until="draft")
    assert sum("Week 1" in task.text for task in tasks_of(commissioner)) == 1
    for week, days in ((1, 9), (2, 2)):
        Show.objects.filter(week=week).update(sheet_deadline=timezone.now() + timedelta(days=days))
        fed.show(week, "A2 v B2", until="announced")
    dues = [task.due for task in tasks_of(fed["A2"].handler) if task.due]
    assert dues == sorted(dues)
    assert dues[0] == fed.week(2).sheet_deadline != dues[-1]


def test_the_commissioner_is_told_of_a_late_schedule_and_mends_it_in_a_click(
    client, commissioner, fed
):
    late = timezone.now() - timedelta(days=1)
    change_settings(actor=commissioner, season=fed.season, first_deadline=late)
    task = tasks_of(commissioner)[0]
    assert "fallen behind" in task.text
    client.force_login(commissioner)
    assert "fallen behind" not in client.post(task.url, follow=True).text
    assert fed.week(1).sheet_deadline == late + timedelta(weeks=1)


@pytest.mark.slow
def test_no_page_asks_more_as_the_league_grows(client, commissioner, fed):
    fed.show(1, "A1 v B1")
    fed.show(4, "A1 v B1", until="announced")
    urls = [reverse(name) for name in ("home", "office", "seasons")]
    urls += [reverse(name, args=[fed.season.pk]) for name in ("season", "season-settings")]
    urls.append(reverse("past-results", args=[fed.week(6).pk]))

    def queries():
        counts = {}
        for person, pages in ((commissioner, urls), (fed["A1"].handler, ["/"])):
            client.force_login(person)
            client.get("/")  # sets the cookie for forms, without which no page is remembered
            for url in pages:
                with CaptureQueriesContext(connection) as asked:
                    assert client.get(url).status_code == 200
                counts[person.username, url] = len(asked)
        return counts

    before = queries()
    team = form_team(fed.season, "Team C")
    for name in ("C1", "C2"):
        join_team(fed.sign(name), team, captain=name == "C1")
    fed.show(2, "A1 v C1", "A2 v B2", "B1 v C2")
    fed.show(3, "A1 v B2 v C2", "A2 v C1")
    fed.show(5, "A1 v C1", "A2 v B2", "B1 v C2", until="announced")
    assert {page: count for page, count in queries().items() if count > before[page]} == {}


def test_what_must_be_done_comes_first_and_the_overflow_of_the_rest_is_folded(db, client):
    fed = Fed(teams=3)
    handler = fed["A1"].handler
    Wrestler.objects.filter(name__in=["A2", "C2"]).update(handler=handler)
    save_application(actor=handler, application=None, fields={"name": "Half Done"})
    fed.show(1, "A1 v B1", "A2 v B2", "C2 v C1", until="announced")
    client.force_login(handler)
    page = client.get("/")
    shown, folded = page.context["tasks"], page.context["folded_tasks"]
    assert [task.button for task in shown[:2]] == ["Finish it", "Check the list"]
    assert (len(shown), len(folded)) == (5, 2)
    assert {*shown, *folded} == set(for_viewer(handler, fed.season))
    assert "2 more, if you like" in page.text


def test_the_office_leads_to_the_leagues_pages_and_belts(client, fed):
    client.force_login(fed.booker)
    office = client.get("/office/").text.split("<main")[1].split("</main>")[0]
    assert 'href="/pages/"' in office
    assert 'href="/stories/titles/"' in office
