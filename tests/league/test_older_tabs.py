"""The league's smaller edit forms, each saved from a tab that another has overtaken."""

import pytest
from django.urls import reverse

from league.draft.lineups import lineups_of
from league.draft.placing import placing_of
from roster.seasons.house_rules import deck_of, referees_of
from tests.support.leagues import Fed
from tests.support.tabs import Tab


@pytest.fixture
def tabs(client, fed, commissioner):
    client.force_login(commissioner)

    def two(name, pk=fed.season.pk, query=""):
        return (Tab(client, reverse(name, args=[pk]) + query) for _ in range(2))

    return two


def season(fed):
    fed.season.refresh_from_db()
    return fed.season


def test_the_deck(fed, tabs):
    older, newer = tabs("season-deck")
    first, second = (f"copies-{card.name.encode().hex()}" for card in deck_of(fed.season)[:2])
    newer.press("Save the deck", **{first: 4})
    older.press("Save the deck", **{second: 4})
    assert [card.copies for card in deck_of(season(fed))[:2]] == [4, 4]


def test_copies_of_a_card_that_has_gone_arent_called_saved(fed, tabs):
    older, newer = tabs("season-deck")
    field = f"copies-{deck_of(fed.season)[0].name.encode().hex()}"
    newer.press("Save the deck", **{field: 0})
    assert "has closed or gone since" in older.press("Save the deck", **{field: 4}).text
    assert older.press("Save the deck").moved_on


def test_a_card(fed, tabs):
    card = deck_of(fed.season)[0]
    older, newer = tabs("season-card", query=f"?name={card.name}")
    newer.press("Save the card", copies=4)
    older.press("Preview", dirty=not card.dirty).press("Save the card")
    saved = deck_of(season(fed))[0]
    assert (saved.copies, saved.dirty) == (4, not card.dirty)


def test_restoring_the_deck_throws_away_no_change_that_came_later(fed, tabs):
    restoring, _ = tabs("season-deck-restore")
    editing, _ = tabs("season-deck")
    editing.press("Save the deck", **{f"copies-{deck_of(fed.season)[0].name.encode().hex()}": 4})
    assert "The deck changed after" in restoring.press("Restore the starter deck").text
    assert deck_of(season(fed))[0].copies == 4


def test_a_change_never_lands_on_the_referee_who_has_moved_up_into_that_row(fed, tabs):
    older, newer = tabs("season-referees")
    newer.press("Save the referees", **{"name-1": ""})
    pool = referees_of(season(fed))
    other = "strict" if older["strictness-1"] != "strict" else "fair"
    assert older.press("Save the referees", **{"strictness-1": other}).asks
    assert referees_of(season(fed)) == pool


def test_a_teams_name_and_colour(fed, tabs):
    team = fed.season.teams.first()
    older, newer = tabs("team-edit", team.pk)
    newer.press("Save", name="Wasps")
    older.press("Save", colour="purple")
    team.refresh_from_db()
    assert (team.name, team.colour) == ("Wasps", "purple")


def test_entered_teams(fed, tabs):
    older, newer = tabs("teams-enter")
    newer.press("Save the teams", **{"name-1": "Wasps"})
    older.press("Save the teams", **{"name-2": "Bears"})
    assert [lineup.name for lineup in lineups_of(fed.season)] == ["Wasps", "Bears"]


def test_a_placing(client, commissioner):
    fed = Fed(teams=0)
    ann, bo = fed.sign("Ann"), fed.sign("Bo")
    client.force_login(commissioner)
    idle, older, newer = (
        Tab(client, reverse("draft-placing", args=[fed.season.pk])) for _ in "123"
    )
    newer.press("Save the placing", **{f"place-{ann.pk}": 1, f"place-{bo.pk}": 2})
    assert idle.press("Save the placing").moved_on
    assert older.press("Save the placing", **{f"place-{ann.pk}": 2, f"place-{bo.pk}": 1}).asks
    assert placing_of(fed.season) == [ann, bo]
    older.press("Keep mine")
    assert placing_of(fed.season) == [bo, ann]


def test_a_captains_pairs(client, db):
    fed = Fed(size=4, weeks=["synergy"])
    client.force_login(fed["A1"].handler)
    older, newer = (Tab(client, reverse("show-orders", args=[fed.week(1).pk])) for _ in "12")
    newer.press("Set the pairs", starter_1=fed["A1"].pk, partner_1=fed["A2"].pk)
    older.press("Set the pairs", starter_2=fed["A3"].pk, partner_2=fed["A4"].pk)
    assert [older[f"starter_{n}"] for n in (1, 2)] == [str(fed[name].pk) for name in ("A1", "A3")]
