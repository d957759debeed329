import csv
import io

import pytest
from django.urls import reverse

from league.lab import expectations, runs
from league.lab.expectations import wins_above_expectation
from league.lab.feature import catch_up, note_change
from league.lab.models import Expectation, Run
from legion.engine.odds import estimate_odds
from matches.results.corrections import enter_ruling, void_match
from matches.shows.actions import publish_show
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler
from tests.league.lab.sweeping import few_matches, settle
from tests.league.standings.conftest import written
from tests.support.lab import finish_all
from tests.support.leagues import Fed, roll_now, work_the_queue
from tests.support.queries import queries_of

__all__ = ["few_matches"]
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("few_matches")]


def stored():
    return dict(Expectation.objects.values_list("score__entrant__name", "chance"))


def test_it_is_wins_less_the_chance_in_the_bout_as_it_was_rolled(client, monkeypatch):
    monkeypatch.setattr(expectations, "MATCHES", 600)
    fed = Fed()
    Wrestler.objects.filter(name="A1").update(hp=90)
    outcome = fed.show(1, "A1 v B1").matches.get().outcomes.get()
    Wrestler.objects.filter(name="A1").update(hp=60)
    written(fed, 2, "A1 v B2")
    assert wins_above_expectation(fed.season) == {}
    settle()
    chance = estimate_odds(outcome.transcript.bout, "apart", 600).chances[0]
    above = wins_above_expectation(fed.season)
    mine = above[fed["A1"].pk]
    assert mine == pytest.approx((outcome.winning_sides == [0]) - chance, abs=0.09)
    assert above == pytest.approx({fed["A1"].pk: mine, fed["B1"].pk: -mine})
    assert wins_above_expectation(None) == above
    assert wins_above_expectation(Season.objects.create(number=2, name="Next")) == {}

    query = {"season": "all", "sort": "-above_expectation"}
    text = client.get(reverse("statistics-csv"), query).content.decode("utf-8-sig")
    cells = [row["Wins above expectation"] for row in csv.DictReader(io.StringIO(text))]
    best = round(abs(mine), 2)
    assert cells == [str(best), str(-best), "", ""]
    assert f"<td>+{best:.2f}</td>" in client.get(reverse("statistics"), query).text


def test_unpublished_rolls_and_exhibitions_are_left_alone():
    fed = Fed()
    fed.show(1, fed.booking("A1 v B1", is_exhibition=True))
    fed.show(2, "A1 v B1", until="rolled")
    settle()
    assert not Run.objects.exists()


def test_it_follows_a_void_and_the_roll_that_replaces_it():
    fed = Fed()
    show = fed.show(1, "A1 v B1")
    settle()
    match = show.matches.get()
    void_match(actor=fed.booker, match=match, reason="Wrong list", roll_again=True)
    assert wins_above_expectation(None) == {}
    work_the_queue(show)
    settle()
    won = match.outcomes.live().get().winning_sides == [0]
    assert wins_above_expectation(None)[fed["A1"].pk] == won - stored()["A1"]


def test_partners_share_a_chance_and_a_side_that_was_ruled_out_had_none():
    fed = Fed(teams=3)
    show = fed.show(1, "A1 A2 v B1 B2 v C1 C2", until="locked")
    enter_ruling(actor=fed.booker, match=show.matches.get(), by="forfeit", reason="Late", against=0)
    roll_now(actor=fed.booker, show=show)
    publish_show(actor=fed.booker, show=show)
    settle()
    chances = stored()
    assert chances["A1"] == chances["A2"] == 0
    assert chances["B1"] == chances["B2"] == pytest.approx(1 - chances["C1"])


def test_the_chances_outlive_the_runs_and_can_be_rebuilt():
    Fed().show(1, "A1 v B1", "A2 v B2")
    settle()
    chances, above = stored(), wins_above_expectation(None)
    assert len(chances) == 4
    Run.objects.all().delete()
    assert len(queries_of(expectations.update_expectations)) == 1
    assert wins_above_expectation(None) == above
    Expectation.objects.all().delete()
    note_change()
    settle()
    assert stored() == chances


def test_the_newest_come_first_a_few_at_a_time_and_no_figure_is_half_counted(monkeypatch):
    monkeypatch.setattr(runs, "MOST_AT_ONCE", 1)
    fed = Fed()
    Wrestler.objects.filter(name="B2").update(hp=70)
    fed.show(1, "A1 v B1")
    fed.show(2, "A1 v B2")
    catch_up()
    catch_up()
    assert Run.objects.count() == 1
    finish_all()
    catch_up()
    assert wins_above_expectation(None).keys() == {fed["B2"].pk}
    settle()
    assert len(wins_above_expectation(None)) == 3
