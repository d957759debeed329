import pytest
from playwright.sync_api import expect

from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.leagues import Fed


@pytest.mark.slow
def test_a_commissioner_sets_up_and_enters_a_past_week_on_a_phone(
    new_page, live_server, commissioner
):
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.goto(f"{live_server.url}/login/?next=/")
    log_in_as(page, commissioner.username)
    expect(page.get_by_text("you need 16 more wrestlers")).to_be_visible()
    assert_usable(page)

    Fed()
    page.locator(".marquee").get_by_role("link", name="The office").click()
    page.get_by_role("link", name="Season settings").click()
    page.get_by_label("Name").fill("W" * 60)
    page.get_by_label("Team size").fill("1")
    page.get_by_role("button", name="Save the settings").click()
    expect(page.get_by_role("alert")).to_contain_text("Team A has 2 wrestlers already")
    assert_usable(page)
    page.get_by_label("Team size").fill("2")
    page.get_by_role("button", name="Save the settings").click()
    expect(page.locator(".checklist .next")).to_contain_text("Week 1")
    assert_usable(page)

    page.get_by_role("link", name="Enter past results").click()
    page.get_by_label("The week's results").fill("a1 beat b1\na2 drew b2")
    page.get_by_role("button", name="Check them").click()
    expect(page.get_by_text("A2 vs. B2: a draw")).to_be_visible()
    assert_usable(page)
    page.get_by_role("button", name="Publish these results").click()
    expect(page.locator(".checklist .next")).to_contain_text("Week 2")

    page.emulate_media(color_scheme="light")
    for path in ("/seasons/", "/seasons/current/", "/"):
        page.goto(live_server.url + path)
        assert_usable(page)
    page.get_by_role("link", name="Read the show").click()
    page.get_by_label("Show all results").check()
    expect(page.get_by_text("A1 wins by decision")).to_be_visible()
