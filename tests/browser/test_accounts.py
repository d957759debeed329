import re

from playwright.sync_api import expect

from tests.support.accessibility import PHONE, assert_usable
from tests.support.people import PASSWORD


def test_from_founding_a_league_to_outlasting_an_expired_login(serve, new_page):
    server = serve()
    page = new_page(viewport=PHONE, timezone_id="Europe/London")
    page.goto(re.search(r"http://\S+/found/\S+", server.output)[0])
    expect(page.get_by_label("Time zone")).to_have_value("Europe/London")
    page.get_by_label("League name").fill("Saturday Night Grapple Federation")
    page.get_by_label("Your username").fill("Zoë the Magnificent")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Show", exact=True).click()
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    page.get_by_role("button", name="Found the league").click()

    page.locator(".account-menu summary").click()
    assert_usable(page)
    page.get_by_role("link", name="Invitations").click()
    page.get_by_label("Label").fill("For <Bo>")
    page.context.clear_cookies(name="sessionid")
    page.evaluate("htmx.ajax('POST', location.pathname, {source: 'main form', swap: 'none'})")
    expect(page.get_by_role("alert")).to_contain_text("Your login has expired")
    page.get_by_role("button", name="Make a link").click()
    expect(page.get_by_text("holding what you typed")).to_be_visible()
    page.get_by_label("Username").fill("ZOË the magnificent")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("heading", name="For <Bo>")).to_be_visible()
    assert_usable(page)

    newcomer = new_page(viewport=PHONE, java_script_enabled=False)
    newcomer.goto(page.locator("code").inner_text())
    newcomer.get_by_label("Username").fill("Bo")
    newcomer.get_by_label("Password").first.fill(PASSWORD)
    newcomer.get_by_role("button", name="Sign up").click()
    newcomer.locator(".account-menu summary").click()
    newcomer.get_by_role("button", name="Log out").click()
    expect(newcomer.get_by_text("You are logged out.")).to_be_visible()
