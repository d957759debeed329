"""A formatted application, from the real clipboard to its fields."""

import re

import pytest
from playwright.sync_api import expect

from roster.applications.models import Application
from tests.browser.test_pasting import paste
from tests.support.accessibility import DESKTOP, assert_usable
from tests.support.browser import log_in_as

POST = """<p><b>Your name:</b> Sam Example<br><b>Ring name:</b> Tin Lantern<br>STR: 6</p>
<p><b>Bio:</b> He kept a <i>light</i>.</p>"""


@pytest.mark.slow
def test_a_formatted_post_fills_the_form_and_the_rest_is_a_click_away(
    live_server, new_page, handler
):
    page = new_page(viewport=DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{live_server.url}/login/?next=/apply/")
    log_in_as(page, handler.username)
    page.get_by_text("Paste your application").click()
    paste(page.get_by_label("Your forum post"), POST, "Only words")
    page.get_by_role("button", name="Fill in the form").click()
    expect(page.get_by_label("The words of part 1")).to_have_value(re.compile("Sam Example"))
    bold = page.get_by_role("button", name="Bold")
    expect(bold).to_have_count(0)
    page.get_by_label("Persona").focus()
    expect(bold).to_have_count(1)
    assert_usable(page)

    page.get_by_label("The words of part 1").fill("Written by a friend.")
    page.get_by_role("button", name="Put part 1 in Sample promo").click()
    expect(page.get_by_label("Sample promo")).to_have_value("Written by a friend.")
    paste(page.get_by_label("Attire"), "<p>Tin <b>boots</b></p>", "Tin boots")
    expect(page.locator("[data-saving]")).to_have_text("Draft saved")
    page.goto(f"{live_server.url}{Application.objects.get().get_absolute_url()}")
    expect(page.locator(".prose-text :is(strong, em)")).to_have_text(["boots", "light"])
