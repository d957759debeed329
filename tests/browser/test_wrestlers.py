import pytest
from playwright.sync_api import expect

from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.people import make_wrestler


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.slow
def test_an_award_brings_points_to_spend_on_a_phone(new_page, live_server, commissioner, theme):
    make_wrestler("Zoë Zeppelin", commissioner, alignment="face", persona="Flies.", cups=1)
    make_wrestler("W" * 120, alignment="heel", hometown="M" * 200)
    page = new_page(viewport=PHONE, color_scheme=theme)
    page.goto(f"{live_server.url}/login/?next=/wrestlers/")
    log_in_as(page, commissioner.username)
    expect(page.locator(".roster-card")).to_have_count(2)
    assert_usable(page)
    page.get_by_label("Ring name or handler").fill("zoe")
    page.keyboard.press("Enter")
    expect(page.locator(".roster-card")).to_have_count(1)
    page.get_by_role("link", name="Zoë Zeppelin").click()

    page.get_by_role("link", name="Give an award").click()
    page.get_by_label("Captain's advantage").check()
    page.get_by_label("Reason").fill("Won the All-Star Survival")
    page.get_by_role("button", name="Give the award").click()
    expect(page.get_by_text("2 attribute points to spend")).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="Spend points").click()
    page.get_by_role("button", name="Raise AGY to 5").click()
    expect(page.get_by_role("heading", name="1 point to spend")).to_be_visible()
    assert_usable(page)


def test_a_figure_stays_on_one_line_on_the_narrowest_phone(new_page, live_server):
    wrestler = make_wrestler("Ann", hp=174)
    page = new_page(viewport={"width": 320, "height": 600})
    page.goto(live_server.url + wrestler.get_absolute_url())
    figures = page.locator(".headline-figures dd").all()
    assert len({figure.bounding_box()["height"] for figure in figures}) == 1
    assert page.evaluate("document.documentElement.scrollWidth") == 320
