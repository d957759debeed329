import html
import re

import pytest
from django.urls import reverse

from league.awards.cup import award_cup
from league.lab.cup_chances import forecast_of
from league.lab.feature import catch_up
from league.lab.turns import waiting_steps
from league.standings.table import team_table
from matches.results.corrections import void_match
from roster.wrestlers.models import Wrestler
from tests.league.lab.sweeping import fed_with_odds, few_matches, settle
from tests.league.standings.conftest import written
from tests.support.leagues import roll_now
from tests.support.queries import queries_of
from tests.wording import Says, lines_of

__all__ = ["few_matches"]
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("few_matches")]


def chances(fed):
    settle()
    forecast = forecast_of(fed.season, team_table(fed.season))
    return {one.team.name[-1]: one.chance for one in forecast.chances}


def shown(client, **query):
    text = client.get(reverse("standings"), query).text
    found = re.findall(r'"who">Team (\w)</span> <strong>([^<]*)</strong>', text)
    return {letter: html.unescape(figure) for letter, figure in found}


def test_a_last_match_that_decides_it_gives_the_cup_its_odds(client):
    fed = fed_with_odds(teams=3, weeks=["challenge"] * 2)
    written(fed, 1, "A1 v C1", "B1 v C2")
    Wrestler.objects.filter(name="A1").update(hp=90)
    match = fed.show(2, "A1 v B1", until="announced").matches.get()
    assert Says("chances", "being worked out") in lines_of(client.get(reverse("standings")).text)
    found = chances(fed)
    p = match.odds.wins[0] / 100
    assert found == pytest.approx({"A": p, "B": 1 - p, "C": 0}, abs=0.02)
    assert shown(client) == {"A": f"{found['A']:.0%}", "B": f"{found['B']:.0%}", "C": "0%"}
    assert shown(client, week=1) == {}


def test_written_matches_are_even_lots_and_level_teams_split_the_chance():
    fed = fed_with_odds(weeks=["challenge"] * 2)
    written(fed, 1, "A1 v B1")
    fed.show(2, fed.booking("A1 v B1", is_written=True), until="announced")
    assert chances(fed) == pytest.approx({"A": 0.75, "B": 0.25}, abs=0.02)


def test_a_team_that_cannot_be_caught_is_certain_until_a_void(client):
    fed = fed_with_odds(weeks=["challenge"] * 2)
    first, _ = written(fed, 1, "A1 v B1", "A2 v B2")
    fed.show(2, fed.booking("A1 v B1", is_written=True), until="announced")
    assert shown(client) == {"A": "100%", "B": "0%"}
    void_match(actor=fed.booker, match=first, reason="Wrong", roll_again=False)
    assert shown(client) == {}
    assert chances(fed) == pytest.approx({"A": 0.75, "B": 0.25}, abs=0.02)


def test_a_hope_that_no_simulated_season_met_is_not_shown_as_none(client):
    # The model names one winner of the Zenith, and a booker may name both of B's wrestlers.
    fed = fed_with_odds(weeks=["challenge", "zenith"])
    written(fed, 1, "A1 v B1", "A2 v B2")
    assert chances(fed) == {"A": 1, "B": 0}
    assert shown(client) == {"A": ">99%", "B": "<1%"}


def test_with_every_result_in_the_tie_breaks_decide_and_the_cup_ends_it(client, commissioner):
    fed = fed_with_odds(teams=3, weeks=["challenge"])
    written(fed, 1, "A1 v B1", "C1 v A2")
    assert shown(client) == {"C": "100%", "A": "0%", "B": "0%"}
    award_cup(actor=commissioner, season=fed.season)
    assert "Chance of the Cup" not in client.get(reverse("standings")).text


def test_teams_that_need_a_playoff_split_it(client):
    fed = fed_with_odds(weeks=["challenge"])
    written(fed, 1, "A1 v B1", "B2 v A2")
    assert shown(client) == {"A": "50%", "B": "50%"}


def test_a_whole_unbooked_season_favours_the_stronger_team_and_adds_up():
    fed = fed_with_odds(teams=3)
    Wrestler.objects.filter(name__startswith="B").update(hp=110)
    found = chances(fed)
    assert found["B"] > 0.7
    assert sum(found.values()) == pytest.approx(1)


def test_neither_a_draft_card_nor_an_unpublished_result_moves_them(client):
    fed = fed_with_odds(weeks=["challenge", "synergy"])
    show = fed.show(1, "A1 v B1", "A2 v B2", until="locked")
    before = chances(fed)
    roll_now(actor=fed.booker, show=show)
    fed.show(2, "A1 v B2", until="draft")
    catch_up()
    assert not waiting_steps().exists()
    assert all(sql.startswith("SELECT") for sql in queries_of(catch_up))
    assert chances(fed) == before
    assert before.keys() == {"A", "B"}


def test_there_are_none_while_the_teams_are_being_picked():
    fed = fed_with_odds()
    fed["B2"].memberships.all().delete()
    assert forecast_of(fed.season, team_table(fed.season)) is None
