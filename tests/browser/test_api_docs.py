import pytest
from playwright.sync_api import expect

from tests.support.accessibility import PHONE, assert_usable
from tests.support.people import PASSWORD


def test_from_the_footer_to_a_change_tried_on_the_docs_page(new_page, live_server, handler):
    page = new_page(viewport=PHONE)
    page.goto(f"{live_server.url}/login/?next=/account/tokens/")
    page.get_by_label("Username").fill(handler.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("textbox", name="Name").fill("Ring bot")
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Make a token").click()
    expect(page.locator("#secret")).to_contain_text("legion_")
    assert_usable(page)

    page.locator("footer").get_by_role("link", name="API").click()
    page.locator("#operations-tag-applications").click()
    operation = page.locator("#operations-applications-applications_create")
    expect(operation).to_contain_text("Start an application")
    assert_usable(page)
    operation.get_by_text("Start an application").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"problems": []')
    assert handler.applications.get().name == "Lantern Jack"


@pytest.mark.slow
def test_the_operations_follow_the_theme(new_page, live_server, handler):
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.goto(f"{live_server.url}/api/v1/docs/")
    page.locator("#operations-tag-absences").click()
    expect(page.locator("#api")).to_have_css("background-color", "rgb(27, 27, 36)")
    assert_usable(page)

    page.get_by_role("button", name="Light or dark").click()
    expect(page.locator("#api")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert_usable(page)
