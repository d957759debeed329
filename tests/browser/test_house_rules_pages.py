from urllib.parse import urlsplit

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as


@pytest.mark.slow
def test_a_commissioner_turns_everything_on_and_builds_a_card_on_a_phone(
    new_page, live_server, commissioner, monkeypatch
):
    # Tasks run eagerly here, and the estimates would take minutes.
    monkeypatch.setattr("league.lab.runs.send_on_commit", lambda task: None)
    season = Season.current()
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.route(
        lambda url: urlsplit(url).path == reverse("rule-estimate", args=[season.pk]),
        lambda route: route.fulfill(status=204),
    )
    page.goto(f"{live_server.url}/login/?next=/office/")
    log_in_as(page, commissioner.username)
    page.get_by_role("link", name="House rules").click()
    for rule in HouseRule:
        page.get_by_role("switch", name=rule.label).check()
    page.get_by_role("button", name="Save the house rules").click()
    expect(page.get_by_text("The house rules are saved.")).to_be_visible()
    assert_usable(page)

    page.get_by_role("link", name="Edit the deck").click()
    page.get_by_role("link", name="Build a card").click()
    page.get_by_label("Name").fill("W" * 60)
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".strategy-card")).to_contain_text("Before the bell")
    assert_usable(page)
    page.get_by_role("button", name="Save the card").click()
    page.get_by_label("Copies of Hot Tag").select_option("Remove")
    page.get_by_role("button", name="Save the deck").click()
    expect(page.get_by_text("The deck is saved.")).to_be_visible()
    assert_usable(page)

    page.goto(f"{live_server.url}/rules/")
    expect(page.locator(".strategy-card")).to_have_count(len(Season.current().deck))
    expect(page.locator(".deck")).not_to_contain_text("Hot Tag")
    assert_usable(page)
