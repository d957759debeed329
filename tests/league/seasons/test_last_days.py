"""What the rest of the site says once a season is ending."""

import re

from django.urls import reverse

from league.awards.cup import award_cup
from league.awards.finish import end_season_early
from league.awards.honours import honours_of
from league.booking.actions import book_week
from league.draft.lineups import Lineup, enter_teams
from league.seasons.rollover import say_returning
from legion.engine.progression import Award
from matches.results.corrections import enter_ruling
from matches.shows.actions import announce_show, lock_show, publish_show
from roster.wrestlers.models import Wrestler
from tests.league.playing import play
from tests.support.leagues import Fed
from tests.support.waiting import tasks_of
from tests.wording import Says, lines_of


def buttons(viewer):
    return {task.button for task in tasks_of(viewer)}


def test_after_an_early_end_nobody_is_asked_about_the_weeks_left(commissioner):
    fed = Fed(weeks=["challenge"] * 3)
    play(fed, 1, "A1 v B1")
    book_week(actor=fed.booker, show=fed.week(3))
    assert {"Book this week", "Announce"} <= buttons(fed.booker)
    assert "Issue a challenge" in buttons(fed["A1"].handler)
    end_season_early(actor=commissioner, season=fed.season, reason="Summer")
    assert buttons(fed.booker) == {"Give the award"}
    assert buttons(commissioner) == {"Give the award", "See the nominations"}
    assert "Issue a challenge" not in buttons(fed["A1"].handler)


def test_the_table_says_who_took_the_cup_in_a_playoff(client, commissioner):
    fed = Fed(weeks=["challenge"])
    play(fed, 1, "A1 v B1", "B2 v A2")
    client.force_login(commissioner)
    booked = client.post(reverse("cup-playoff", args=[fed.season.pk]), follow=True)
    playoff = fed.season.shows.get(kind="playoff")
    assert reverse("show-announce", args=[playoff.pk]) in booked.text
    for step in (announce_show, lock_show):
        step(actor=commissioner, show=playoff)
    match = playoff.matches.get()
    loser = match.entrants.get(name="A1").side
    enter_ruling(actor=commissioner, match=match, by="forfeit", against=loser, reason="No show")
    publish_show(actor=commissioner, show=playoff)
    assert "On to the awards" in client.get(playoff.get_absolute_url()).text
    assert "took the Cup" not in client.get(reverse("standings")).text
    award_cup(actor=commissioner, season=fed.season)
    assert Says("Team B", "took the Cup", "playoff") in lines_of(
        client.get(reverse("standings")).text
    )
    assert "took the Cup" not in client.get(reverse("standings"), {"week": 1}).text


def test_the_last_member_entered_for_a_team_is_in_the_running_for_fourth_man(commissioner):
    fed = Fed(size=3)
    lineups = [Lineup("", fed[f"{team}1"], [fed[f"{team}3"], fed[f"{team}2"]]) for team in "AB"]
    enter_teams(actor=commissioner, season=fed.season, lineups=lineups)
    play(fed, 1, "A2 v B2", "A3 v B3")
    [fourth_man] = [one for one in honours_of(fed.season) if one.award == Award.FOURTH_MAN]
    assert fourth_man.nominees == [fed["A2"]]


def test_a_roster_too_long_to_tick_can_still_be_rolled_over(
    client, commissioner, fed, monkeypatch, settings
):
    monkeypatch.setattr("league.seasons.views.rollover.MOST_TICKS", 2)
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 3
    for name in ("A1", "A2", "B1", "B2"):
        say_returning(actor=commissioner, wrestler=fed[name], returning=False)
    client.force_login(commissioner)
    url = reverse("rollover", args=[fed.season.pk])
    ticks = re.findall(r'name="also_returning" value="(\d+)"', client.get(url).text)
    assert client.post(url, {"also_returning": ticks}).status_code == 302
    assert [wrestler.name for wrestler in Wrestler.objects.bookable()] == ["A1", "A2"]
