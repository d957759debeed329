import pytest
from django.urls import reverse

from league.lab.asking import find_balance_report, start_balance_report
from league.lab.models import Run
from league.lab.runs import stop_run
from league.lab.studies.balance import plan
from league.seasons.settings import change_settings
from legion.core.refusals import NotAllowed
from roster.accounts.models import Role
from roster.seasons.models import Season
from tests.support.lab import finish
from tests.support.people import make_handler
from tests.wording import Says, lines_of


@pytest.fixture
def few_builds(monkeypatch):
    monkeypatch.setattr(plan, "STARTING_BUILDS", [(5, 5, 4), (8, 3, 3), (1, 5, 8)])


@pytest.fixture
def address(client, commissioner):
    client.force_login(commissioner)
    return reverse("balance", args=[Season.current().pk])


def test_the_commissioner_runs_the_report_and_reads_it(client, address, few_builds):
    for page in (reverse("office"), reverse("season-settings", args=[Season.current().pk])):
        assert address in client.get(page).text
    assert "Run the report" in client.get(address).text
    assert not Run.objects.exists()
    assert 'aria-label="Progress"' in client.post(address, follow=True).text
    finish(Run.objects.get())
    page = client.get(address).text
    for words in ("8/3/3, on level 1", "with its 2 attribute points", "A ban on level 5"):
        assert words in page
    assert "Run the report" not in page


def test_the_whole_report_fits_the_commissioners_allowance(client, address):
    client.post(address)
    assert Run.objects.get().is_running


def test_a_stopped_report_can_be_run_again(client, commissioner, address, few_builds):
    stop_run(
        actor=commissioner, run=start_balance_report(actor=commissioner, season=Season.current())
    )
    assert "Run the report" in client.get(address).text
    client.post(address)
    assert Run.objects.get().is_running


def test_a_report_that_someone_else_started_can_be_followed(client, address, few_builds):
    start_balance_report(actor=make_handler("other", Role.COMMISSIONER), season=Season.current())
    assert "Follow its progress" in client.get(address).text
    client.post(address)
    assert client.get(reverse("run-progress", args=[Run.objects.get().pk])).status_code == 200


def test_a_report_stands_until_a_setting_that_it_depends_on_changes(commissioner, few_builds):
    season = Season.current()
    run = start_balance_report(actor=commissioner, season=season)
    change_settings(actor=commissioner, season=season, name="Other", lab="off", hp_cap=110)
    assert find_balance_report(season) == run
    for name, value in {
        "starting_hp": 70,
        "move_check": "each",
        "move_caps": {"5": 3},
        "award_hp": season.award_hp | {"captain": 5},
    }.items():
        before = getattr(season, name)
        change_settings(actor=commissioner, season=season, **{name: value})
        assert find_balance_report(season) is None
        change_settings(actor=commissioner, season=season, **{name: before})
        assert find_balance_report(season) == run


def test_a_report_is_shown_under_the_tightest_settings(client, commissioner, address, few_builds):
    season = Season.current()
    caps = dict.fromkeys("1234", 0)
    change_settings(actor=commissioner, season=season, move_caps=caps, starting_hp=1, hp_cap=1)
    finish(start_balance_report(actor=commissioner, season=season))
    page = client.get(address).text
    assert Says("level 5", "only", "caps allow") in lines_of(page)
    assert Says("no change", "left to try") in lines_of(page)


def test_nobody_else_starts_one(commissioner):
    with pytest.raises(NotAllowed):
        start_balance_report(actor=make_handler("someone"), season=Season.current())
