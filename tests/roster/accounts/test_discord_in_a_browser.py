"""The content security policy lets a real browser go to Discord and come back."""

import pytest
from playwright.sync_api import expect

from legion.core.models import League
from roster.accounts.models import Handler
from tests.support.discord_login import MAX

pytestmark = pytest.mark.slow


def test_from_signing_up_to_linking_another_account(live_server, discord_login, new_page):
    League.objects.update(address=live_server.url)
    page = new_page(base_url=live_server.url, java_script_enabled=False)

    def press(name, role="button", on=page):
        on.get_by_role("main").get_by_role(role, name=name, exact=True).click()

    page.goto("/signup/")
    press("Sign up with Discord")
    page.get_by_text("Authorize").click()
    press("Sign up")
    page.goto("/account/password/")
    press("Confirm with Discord")
    page.get_by_text("Authorize").click()
    page.fill("[name=new_password]", "top-rope-1987")
    press("Set it")

    press("Unlink Discord", "link")
    page.fill("[name=password]", "top-rope-1987")
    press("Unlink it")
    discord_login.at_the_keyboard = MAX
    press("Link Discord", "link")
    page.fill("[name=password]", "top-rope-1987")
    press("Go on to Discord")
    page.get_by_text("Authorize").click()
    expect(page.get_by_text("max_power is linked")).to_be_visible()

    # A login that runs out loses nothing that was typed.
    page.fill("[name=contact]", "The forum")
    page.context.clear_cookies(name="sessionid")
    press("Save")
    with page.context.expect_page() as opened:
        press("Log in with Discord")
    opened.value.get_by_text("Authorize").click()
    opened.value.wait_for_url(f"{live_server.url}/")
    press("I am in: send it on")
    press("Send it now")
    expect(page.get_by_text("Your account is saved")).to_be_visible()
    assert Handler.objects.get(username="zoe.slams").contact == "The forum"
