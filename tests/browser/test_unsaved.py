"""Nothing typed into a character's forms is cut, or dropped without asking."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_applying import button, found_league


@pytest.fixture
def asked(page):
    """The prompts before leaving, each of which is answered with Stay."""
    prompts = []
    page.on("dialog", lambda dialog: (prompts.append(dialog.type), dialog.dismiss()))
    return prompts


def reload(page):
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")


def paste(page, name, text):
    page.locator(f"[name={name}]").click()
    page.keyboard.insert_text(text)


@pytest.mark.slow
def test_long_pastes_two_tabs_and_reloading(serve, page, asked):
    server = serve()
    found_league(page, server)
    page.goto(f"{server.url}/apply/")
    button(page, "Surprise me").click()
    button(page, "Save draft").click()
    expect(page.get_by_text("Your draft is saved")).to_be_visible()

    other = page.context.new_page()
    other.goto(page.url)
    other.locator("[name=hometown]").fill("Hull")
    expect(other.locator("[data-saving]")).to_have_text("Draft saved")
    page.locator("[name=attire]").clear()
    paste(page, "attire", "x" * 21_003)
    expect(page.locator("[data-saving]")).to_have_text("Partly saved")
    expect(page.get_by_text("it has 21003")).to_be_visible()
    reload(page)
    page.locator("[name=attire]").fill("A cape")
    button(page, "Send it in").click()
    expect(page.get_by_text("Hull")).to_be_visible()
    page.goto(f"{server.url}/review/1/")
    button(page, "Approve").click()

    page.goto(f"{server.url}/wrestlers/1/bio/")
    page.reload()
    paste(page, "promo", "Hear me")
    reload(page)
    expect(page.locator("[name=promo]")).to_have_value("Hear me")
    button(page, "Save the bio").click()
    expect(page.get_by_text("The bio is saved")).to_be_visible()

    page.goto(f"{server.url}/wrestlers/1/moves/")
    page.locator(".strategy-rows .down").first.click()
    reload(page)
    assert asked == ["beforeunload"] * 3
