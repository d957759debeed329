from datetime import UTC, datetime

import pytest
from django.urls import reverse

from league.draft.survival import book_survival
from league.seasons.declared import SETTINGS
from league.seasons.settings import change_settings
from league.seasons.views.settings import SettingsForm
from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.progression import Award
from matches.results.corrections import void_match
from matches.shows.actions import announce_show
from roster.seasons.house_rules import HOUSE_SETTINGS
from roster.seasons.models import Season
from roster.seasons.setting_types import Number
from roster.wrestlers.ledger import enter_award
from tests.support.leagues import roll_now
from tests.support.people import make_wrestler
from tests.wording import Says, lines_of

DECIDE_MATCHES = ("starting_hp", "move_check", "champions", "hp_cap", "move_caps")
OTHERWISE = {
    "name": 'Zoë "O\'Dea" <3 [b]',
    "starting_hp": 70,
    "hp_cap": 120,
    "move_check": "each",
    "move_caps": {"1": 0, "5": 3},
    "champions": "last",
    "award_hp": {award.value: 1 for award in Award},
    "team_count": 32,
    "team_size": 8,
    "pick_minutes": None,
    "weeks": ["roulette", "zenith"] * 26,
    "win_points": dict.fromkeys(Season().win_points, 7),
    "draw_points": dict.fromkeys(Season().win_points, 0),
    "tie_breaks": ["hp-margin", "wins", "head-to-head"],
    "first_deadline": datetime(2090, 1, 1, 20, tzinfo=UTC),
    "first_week": 2,
    "weeks_between_shows": 2,
    "days_to_write": 5,
    "rolls_on_lock": False,
    "publishes_on_time": True,
    "lab": "no-search",
    "shows_odds": True,
    "promos_per_match": 2,
    "promo_words": 300,
}


def as_typed(season):
    values = {field.name: field.value() for field in SettingsForm(None, season)}
    return {name: v for name, v in values.items() if v is not None and v is not False}


def save(client, person, data):
    client.force_login(person)
    return client.post(reverse("season-settings", args=[Season.current().pk]), data)


def test_every_default_can_be_changed_in_the_form(client, commissioner):
    columns = {field.name for field in Season._meta.fields}
    not_settings = {"id", "number", "schedule_zone", "resharing_open", "finished_at"}
    house_rules = {*HOUSE_SETTINGS, "deck", "referees"}  # these have pages of their own
    assert columns - not_settings - house_rules == set(OTHERWISE) == set(SETTINGS)
    assert all(getattr(Season.current(), name) != value for name, value in OTHERWISE.items())
    assert save(client, commissioner, as_typed(Season(**OTHERWISE, pk=99))).status_code == 302
    season = Season.current()
    assert {name: getattr(season, name) for name in OTHERWISE} == OTHERWISE
    assert season.shows.count() == 52
    assert LogEntry.objects.get().summary == Says("Starting HP", "“60” to “70”")
    page = client.get(season.get_absolute_url()).text
    assert "Zoë &quot;O&#x27;Dea&quot; &lt;3 [b]" in page
    assert Says("at most 0", "level 1", 3, "level 5") in lines_of(page)
    assert Says("on", "without", "search") in lines_of(page)


def test_saving_the_form_as_it_comes_changes_and_logs_nothing(client, commissioner):
    assert save(client, commissioner, as_typed(Season.current())).status_code == 302
    assert not LogEntry.objects.exists()
    assert Season.current().shows.count() == 6


def test_only_the_commissioner_changes_an_open_season(commissioner, fed):
    with pytest.raises(NotAllowed):
        change_settings(actor=fed.booker, season=fed.season, name="Mine")
    Season.objects.update(finished_at=OTHERWISE["first_deadline"])
    with pytest.raises(Refusal, match="rolled over"):
        change_settings(actor=commissioner, season=fed.season, name="Late")


@pytest.mark.parametrize("name", [n for n, one in SETTINGS.items() if isinstance(one, Number)])
def test_a_number_past_its_limit_is_refused_with_the_limit(commissioner, name):
    least, most = SETTINGS[name].least, SETTINGS[name].most
    for number in (least - 1, most + 1):
        usual = OTHERWISE[name]
        value = dict.fromkeys(usual, number) if isinstance(usual, dict) else number
        with pytest.raises(Refusal, match=f"from {least} to {most:,}"):
            change_settings(actor=commissioner, season=Season.current(), **{name: value})


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"hp_cap": 59}, "below the starting HP, 60"),
        ({"move_caps": {"1": 2, "2": 3, "3": 3, "4": 3, "5": 3}}, "allow 14 moves"),
        ({"move_caps": {"6": 1}}, "each of"),
        ({"win_points": {"singles": 1}}, "each of"),
        ({"team_size": 1}, "Team A has 2 wrestlers"),
        ({"weeks": []}, "1 to 52 weeks"),
        ({"weeks": ["challenge", "playoff"]}, "1 to 52 weeks"),
        ({"weeks": ["synergy"]}, "Week 1: Challenge has a card"),
        ({"tie_breaks": ["wins", "wins", "hp-margin"]}, "once"),
        ({"move_check": "highest"}, "one of the choices"),
        ({"lab": "sometimes"}, "one of the choices"),
        ({"first_week": 7}, "ends with week 6"),
        ({"name": " "}, "needed"),
    ],
)
def test_settings_that_do_not_fit_change_nothing(commissioner, fed, change, why):
    fed.show(1, "A1 v B1", until="draft")
    before = list(Season.objects.values())
    with pytest.raises(Refusal, match=why):
        change_settings(actor=commissioner, season=fed.season, days_to_write=9, **change)
    assert list(Season.objects.values()) == before


def test_a_refused_form_says_why_and_keeps_what_was_typed(client, commissioner):
    caps = {f"move_caps.{level}": 2 for level in range(1, 6)}
    page = save(client, commissioner, as_typed(Season.current()) | caps | {"name": "Kept"}).text
    assert "These caps allow 10 moves" in page
    assert 'value="Kept"' in page


def test_hp_and_levels_follow_the_starting_hp_and_the_cap(commissioner, fed):
    enter_award(fed["A1"], fed.season, Award.CAPTAIN, hp=10, source="captain")
    change_settings(actor=commissioner, season=fed.season, starting_hp=80)
    assert [(w.hp, w.level) for w in (fed["A1"], fed["A2"])] == [(90, 2), (80, 1)]
    change_settings(actor=commissioner, season=fed.season, hp_cap=85)
    assert (fed["A1"].hp, fed["A1"].highest_level) == (85, 1)


def test_the_starting_hp_cannot_leave_anyone_with_none(commissioner):
    frail = make_wrestler("Frail", hp=20)
    with pytest.raises(Refusal, match=r"Frail .* at least 41"):
        change_settings(actor=commissioner, season=Season.current(), starting_hp=40)
    change_settings(actor=commissioner, season=Season.current(), starting_hp=41)
    frail.refresh_from_db()
    assert frail.hp == 1


def test_what_decides_matches_locks_at_the_first_roll(client, commissioner, fed):
    match = fed.show(1, "A1 v B1", until="rolled").matches.get()
    void_match(actor=fed.booker, match=match, reason="Wrong sheet", roll_again=False)
    for name in DECIDE_MATCHES:
        with pytest.raises(Refusal, match="first roll"):
            change_settings(actor=commissioner, season=fed.season, **{name: OTHERWISE[name]})
    # A browser doesn't send the fields that are disabled.
    sent = {k: v for k, v in as_typed(fed.season).items() if not k.startswith(DECIDE_MATCHES)}
    assert save(client, commissioner, sent | {"win_points.singles": 9}).status_code == 302
    assert Season.current().win_points["singles"] == 9
    page = client.get(reverse("season-settings", args=[fed.season.pk])).text
    assert Says("locked", "Season 1", "first roll") in lines_of(page)


def test_the_lab_and_the_odds_stay_open_after_the_first_roll(commissioner, fed):
    fed.show(1, "A1 v B1", until="rolled")
    change_settings(actor=commissioner, season=fed.season, lab="off", shows_odds=True)
    assert (fed.season.lab, fed.season.shows_odds) == ("off", True)
    assert LogEntry.objects.filter(summary__contains="Strategy Lab from “On” to “Off”").exists()


def test_a_rolled_survival_locks_only_what_decided_it(commissioner):
    season = Season.current()
    for name in ("Ann", "Bo"):
        make_wrestler(name)
    survival = book_survival(actor=commissioner, season=season)
    for step in (announce_show, roll_now):
        step(actor=commissioner, show=survival)
    for name in ("starting_hp", "move_check", "champions"):
        with pytest.raises(Refusal, match="first roll"):
            change_settings(actor=commissioner, season=season, **{name: OTHERWISE[name]})
    free = {name: OTHERWISE[name] for name in ("hp_cap", "move_caps", "team_count", "team_size")}
    change_settings(actor=commissioner, season=season, **free)
    assert {name: getattr(Season.current(), name) for name in free} == free
