from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.awards.cup import award_cup
from league.awards.honours import confirm_season_awards
from league.records.hall_of_fame import hall_of_fame
from league.records.reading import record_book
from league.seasons.rollover import roll_over
from legion.core.models import Notice
from legion.engine.events import Landed, MoveTried
from matches.shows.actions import publish_show
from matches.titles.actions import create_belt, crown
from roster.wrestlers.models import Wrestler
from tests.league.knockouts import playing as cups
from tests.league.playing import overturn, play
from tests.support.api import Api, ok
from tests.support.leagues import Fed
from tests.wording import Says


def marks(key, season=None):
    (record,) = (one for one in record_book(season) if one.key == key)
    return [(mark.wrestler.name, mark.figure) for mark in record.marks]


def told():
    notices = Notice.objects.filter(subject__contains="record", body__contains="streak")
    return [(notice.recipient.username, notice.body) for notice in notices]


def test_with_the_rule_off_there_is_no_trace(fed, client):
    for week in (1, 2, 3):
        play(fed, week, "A1 v B1")
    routes = ("records", "hall-of-fame", "api-records", "api-hall-of-fame")
    addresses = [*map(reverse, routes), reverse("api-season-records", args=[fed.season.pk])]
    assert {client.get(address).status_code for address in addresses} == {404}
    assert "/records/" not in client.get("/").text
    assert told() == []


def test_a_season_that_kept_records_keeps_its_page(fed, client, commissioner):
    fed.turn_on("records")
    old, fed.season = fed.season, roll_over(actor=commissioner, season=fed.season)
    fed.turn_on(has_records=False)
    asked = [client.get(f"/records/?season={pk}") for pk in (old.pk, fed.season.pk, "", "x")]
    assert [response.status_code for response in asked] == [200, 404, 404, 404]
    assert "hall-of-fame" not in asked[0].text


def test_a_roll_counts_once_it_is_published_and_until_it_is_overruled(fed):
    fed.turn_on("records")
    show = fed.show(1, "A1 v B1", fed.booking("A2 v B2", is_exhibition=True), until="rolled")
    assert not any(record["marks"] for record in ok(Api(fed.booker).get("records/")))
    publish_show(actor=fed.booker, show=show)
    match = show.matches.first()
    roll = match.outcomes.get().transcript
    winner, loser = roll.result.falls[0].winner, roll.result.falls[0].loser
    hp, behind = {one.name: one.hp for one in roll.bout.wrestlers}, 0
    for event in roll.result.events:
        if isinstance(event, Landed):
            hp[event.victim] = event.hp_left
            behind = max(behind, hp[loser] - hp[winner])
    turns = sum(isinstance(event, MoveTried) for event in roll.result.events)
    assert marks("quickest-win") == [(winner, turns)]
    assert marks("biggest-comeback") == ([(winner, behind)] if behind else [])
    quickest = ok(Api().get(f"seasons/{fed.season.pk}/records/"))[1]
    assert (quickest["key"], quickest["marks"][0]["match"]) == ("quickest-win", match.pk)
    cups.rule(fed, match, loser)
    assert marks("quickest-win") == []


def test_a_late_correction_keeps_its_place_in_a_streak(fed):
    shows = [play(fed, week, "A1 v B1") for week in (1, 2, 3, 4)]
    assert marks("longest-streak") == [("A1", 4)]
    overturn(fed, shows[1].matches.get())
    assert marks("longest-streak") == [("A1", 2)]


def test_a_crowd_who_are_level_is_counted(db, client):
    fed = Fed(size=12)
    fed.turn_on("records")
    for week in (1, 2):
        play(fed, week, *(f"A{n} v B{n}" for n in range(1, 13)))
    assert len(marks("longest-streak")) == 10
    assert "2 more are level" in client.get("/records/").text


def test_the_book_opens_no_roll_and_its_queries_do_not_grow(fed, client):
    fed.turn_on("records")
    counts = []
    for week in (1, 2, 3):
        fed.show(week, "A1 v B1", "A2 v B2")
        with CaptureQueriesContext(connection) as queries:
            assert "Quickest win" in client.get("/records/").text
        counts.append(len(queries))
        assert not any('"result"' in one["sql"] or '"bout"' in one["sql"] for one in queries)
    assert counts[2] <= counts[0]


def test_a_handler_is_told_once_of_breaking_a_record_but_not_of_equalling_it(fed):
    fed.turn_on("records")
    play(fed, 1, "A1 v B1")
    play(fed, 2, "A1 v B1", "A2 v B2")
    play(fed, 3, "A2 v B2")
    show = fed.show(4, "A1 v B1", until="locked")
    cups.rule(fed, show.matches.get(), "A1")
    assert told() == []
    publish_show(actor=fed.booker, show=show)
    assert told() == [("a1", Says("winning streak", "3 wins", "Week 4"))]


def test_the_hall_has_seasons_from_before_the_rule_as_they_closed(db, commissioner, client):
    fed = Fed(weeks=["challenge", "challenge"])
    cups.start(fed, "A2 B2")
    cups.play(fed, 1, "B2")
    play(fed, 2, "A1 v B1")
    belt = create_belt(actor=commissioner, name="World Title", size=1)
    crown(actor=commissioner, belt=belt, holders=[fed["B1"]], reason="First")
    confirm_season_awards(actor=commissioner, season=fed.season)
    award_cup(actor=commissioner, season=fed.season)
    everyone = Wrestler.objects.all()
    fed.season = roll_over(actor=commissioner, season=fed.season, also_returning=everyone)
    crown(actor=commissioner, belt=belt, holders=[fed["A2"]], reason="Second")
    fed.turn_on("records")

    def named(honours):
        return {one.name: [holder.name for holder in one.holders] for one in honours}

    now, then = hall_of_fame()
    assert then.dunn_cup_team.name == "Team A"
    assert [one.name for one in then.dunn_cup_winners] == ["A1", "A2"]
    assert named(then.awards)["MVP"] == ["A1"]
    assert named([*then.cups, *then.titles]) == {"Iron Cup": ["B2"], "World Title": ["B1"]}
    assert (named([*now.cups, *now.titles]), now.dunn_cup_team) == ({"World Title": ["A2"]}, None)
    assert "Team A" in client.get(reverse("hall-of-fame")).text
    this_season, last_season = ok(Api().get("hall-of-fame/"))
    assert last_season["cups"][0]["holders"][0]["name"] == "B2"
    assert "cups" not in this_season
