import pytest
from django.urls import reverse
from playwright.sync_api import expect

from league.lab import asking, runs, tasks
from league.lab.asking import start_balance_report
from league.lab.studies.balance import plan
from league.lab.studies.house import survey
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.lab import finish, finish_all
from tests.support.leagues import Fed


@pytest.fixture
def fed(live_server, monkeypatch):
    """The test is the worker, so that it can look at a page while the matches are waiting."""
    for module in (runs, tasks):
        monkeypatch.setattr(module, "send_on_commit", lambda task: None)
    monkeypatch.setattr(asking, "MATCHES", 500)
    monkeypatch.setattr(survey, "MATCHES", 36)
    monkeypatch.setattr(plan, "STARTING_BUILDS", [(5, 5, 4), (8, 3, 3)])
    fed = Fed()
    fed.turn_on("time_limits", time_limit=15)
    return fed


def log_in(page, live_server, handler, path):
    page.goto(f"{live_server.url}/login/?next={path}")
    log_in_as(page, handler.username)


@pytest.mark.parametrize("script", [True, False])
@pytest.mark.slow
def test_a_handler_tries_a_wrestler_out_on_a_phone(new_page, live_server, fed, script):
    page = new_page(viewport=PHONE, java_script_enabled=script)
    log_in(page, live_server, fed["A1"].handler, reverse("lab"))
    page.get_by_role("main").get_by_role("link", name="A1", exact=True).click()
    page.get_by_label("Against").select_option(label="B1")
    page.get_by_role("button", name="Try it out").click()
    expect(page.get_by_text("Rolling the matches")).to_be_visible()
    finish_all()
    if not script:
        page.get_by_role("link", name="See if it has finished").click()
    expect(page.get_by_text("from 500 matches")).to_be_visible()
    expect(page.get_by_text("A time-limit draw")).to_be_visible()
    if script:
        assert_usable(page)


def test_a_rules_estimate_arrives_without_a_reload(new_page, live_server, fed, commissioner):
    finish(start_balance_report(actor=commissioner, season=fed.season))
    page = new_page(viewport=PHONE, color_scheme="dark")
    log_in(page, live_server, commissioner, reverse("balance", args=[fed.season.pk]))
    section = page.locator("#house-rules")
    expect(section).to_contain_text("Rolling trial matches")
    page.evaluate("window.isTheSamePage = true")
    finish_all()
    expect(section).to_contain_text("of matches end in a draw")
    assert page.evaluate("window.isTheSamePage")
    section.get_by_text("The figures").click()
    expect(section.get_by_role("rowheader", name="Draws")).to_be_visible()
    assert_usable(page)
