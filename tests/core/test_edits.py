"""An older tab never undoes a newer save."""

import pytest
from django.urls import reverse

from league.seasons.settings import change_settings
from league.seasons.views.settings import SettingsForm
from tests.support.tabs import Tab

SAVE = "Save the settings"


@pytest.fixture
def tabs(client, fed, commissioner):
    client.force_login(commissioner)
    address = reverse("season-settings", args=[fed.season.pk])
    return Tab(client, address), Tab(client, address)


def saved(fed, *names):
    fed.season.refresh_from_db()
    return tuple(getattr(fed.season, name) for name in names)


def test_a_field_that_this_tab_left_alone_keeps_its_saved_value(fed, tabs):
    older, newer = tabs
    odds = not fed.season.shows_odds
    newer.press(SAVE, name="Spring", shows_odds=odds, pick_minutes="", **{"win_points.tag": 7})
    assert older.press(SAVE, days_to_write=9, **{"win_points.singles": 8}).moved_on
    names = "name", "shows_odds", "pick_minutes", "days_to_write"
    assert saved(fed, *names) == ("Spring", odds, None, 9)
    assert (fed.season.win_points["tag"], fed.season.win_points["singles"]) == (7, 8)


def test_the_same_change_in_both_asks_nothing(tabs):
    assert all(tab.press(SAVE, name="Spring").moved_on for tab in tabs)


@pytest.mark.parametrize(("button", "name"), [("Keep mine", "Mine"), ("Keep what is saved", "<b>")])
def test_a_field_changed_in_both_asks_and_either_answer_keeps_the_rest(fed, tabs, button, name):
    older, newer = tabs
    newer.press(SAVE, name="<b>", hp_cap=150)
    older.press(SAVE, name="Mine", days_to_write=9)
    assert older.asks
    assert older.text.count("<dt>") == 1
    assert "<dd>&lt;b&gt;</dd>" in older.text
    assert (older["name"], older["hp_cap"]) == ("Mine", "150")
    assert saved(fed, "name", "days_to_write") != ("Mine", 9)
    assert older.press(button).moved_on
    assert saved(fed, "name", "hp_cap", "days_to_write") == (name, 150, 9)


def test_a_third_change_while_it_asks_is_asked_about_too(fed, tabs, commissioner):
    older, newer = tabs
    newer.press(SAVE, name="Second")
    older.press(SAVE, name="Mine")
    change_settings(actor=commissioner, season=fed.season, name="Third")
    assert "<dd>Third</dd>" in older.press("Keep mine").text
    assert saved(fed, "name") == ("Third",)


def test_mending_a_fault_undoes_nothing_either(fed, tabs):
    older, newer = tabs
    assert not older.press(SAVE, days_to_write=999, hp_cap=150).moved_on
    newer.press(SAVE, name="Spring")
    older.press(SAVE, days_to_write=9)
    assert saved(fed, "name", "hp_cap", "days_to_write") == ("Spring", 150, 9)


@pytest.mark.parametrize(("typed", "asks"), [({"hp_cap": 150}, False), ({"name": "Mine"}, True)])
def test_a_save_that_lands_while_this_one_waits_its_turn_counts(
    fed, tabs, commissioner, monkeypatch, typed, asks
):
    def overtaken(form):
        change_settings(actor=commissioner, season=fed.season, name="Spring")
        monkeypatch.undo()
        return form.is_valid()

    monkeypatch.setattr(SettingsForm, "is_valid", overtaken)
    assert tabs[0].press(SAVE, **typed).asks == asks
    assert saved(fed, "name") == ("Spring",)
    assert (fed.season.hp_cap == 150) != asks


def test_fields_that_go_together_count_as_one(fed, tabs):
    older, newer = tabs
    first, second, third = fed.season.tie_breaks
    newer.press(SAVE, **{"tie_breaks.first": second, "tie_breaks.second": first})
    assert older.press(SAVE, **{"tie_breaks.second": third, "tie_breaks.third": second}).asks
    older.press("Keep mine")
    assert saved(fed, "tie_breaks") == ([first, third, second],)


def test_a_change_to_a_field_that_has_locked_since_is_refused(fed, tabs):
    fed.show(1, "A1 v B1", until="rolled")
    assert "has had its first roll" in tabs[0].press(SAVE, hp_cap=150).text
    assert tabs[1].press(SAVE, name="Spring").moved_on


@pytest.mark.parametrize("record", ["", "[", "[1,2]", '[{"name":3},[]]', "[{},[[]]]", "[" * 2000])
def test_a_form_with_no_readable_record_is_taken_as_it_comes(fed, tabs, record):
    tabs[0].press(SAVE, name="Spring", shown=record)
    assert saved(fed, "name") == ("Spring",)


def test_house_rules(client, fed, commissioner):
    client.force_login(commissioner)
    fed.turn_on("trades")
    address = reverse("season-house-rules", args=[fed.season.pk])
    older, newer = Tab(client, address), Tab(client, address)
    newer.press("Save the house rules", has_votes=True, has_trades=False)
    older.press("Save the house rules", has_stamina=True)
    assert saved(fed, "has_votes", "has_trades", "has_stamina") == (True, False, True)
