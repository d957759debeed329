import pytest
from playwright.sync_api import expect

from roster.teams.models import Team
from roster.wrestlers.models import Wrestler
from tests.league.standings.conftest import written
from tests.support.accessibility import PHONE, assert_usable
from tests.support.leagues import Fed


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.slow
def test_a_reader_follows_the_race_on_a_phone(new_page, live_server, theme):
    fed = Fed(teams=3)
    Team.objects.filter(name="Team B").update(name="W" * 60)
    Wrestler.objects.filter(name="B1").update(name="M" * 80)
    written(fed, 1, "A1 v B1", "C1 v A2")
    written(fed, 2, "A1 A2 v B1 B2")
    fed.show(3, "A1 v B1", until="announced")
    page = new_page(viewport=PHONE, color_scheme=theme)
    page.goto(f"{live_server.url}/standings/")
    page.get_by_role("link", name="After week 1").click()
    expect(page.get_by_text("Split by head-to-head points").first).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="2 points for Team A").click()
    expect(page.locator(".results li")).to_have_count(1)
    page.get_by_role("link", name="The team").click()
    expect(page.get_by_role("heading", name="Up next")).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="A1", exact=True).first.click()
    expect(page.get_by_text("Captain of")).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="Head to head").click()
    page.get_by_role("link", name="M" * 80, exact=True).click()
    expect(page.locator(".face-off strong")).to_have_text("2\u20130")
    assert_usable(page)
    page.get_by_role("link", name="Wrestlers", exact=True).click()
    page.get_by_role("link", name="Lost", exact=True).click()
    expect(page.locator(".sortable tbody th").first).to_have_text("M" * 80)
    assert_usable(page)
