import pytest
from django.urls import reverse
from playwright.sync_api import expect

from league.votes.actions import close_vote
from tests.league.fans import finish
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.leagues import Fed


@pytest.mark.slow
def test_a_handler_picks_and_then_votes_on_a_phone(live_server, new_page, transactional_db):
    fed = Fed()
    fed.turn_on("pick_em", "votes")
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    page = new_page(viewport=PHONE, base_url=live_server.url)

    def press(role, name):
        with page.expect_navigation():
            page.locator("main").get_by_role(role, name=name, exact=True).click()
        assert_usable(page)

    page.goto("/login/?next=/")
    log_in_as(page, "a1")
    press("link", "Make your picks")
    page.get_by_text("B1", exact=True).click()
    page.get_by_text("A2", exact=True).click()
    press("button", "Save my picks")
    expect(page.get_by_text("Your picks: 2 of 2")).to_be_visible()

    finish(fed, show, "B1", "B2")
    page.emulate_media(color_scheme="dark")
    page.reload()
    assert_usable(page)
    press("link", "The table")
    press("link", "My record")
    expect(page.get_by_text("1 right out of 2")).to_be_visible()

    page.goto("/")
    press("link", "Vote")
    expect(page.get_by_role("radio", name="A1")).to_be_disabled()
    page.get_by_role("radio", name="B2").check()
    press("button", "Cast my vote")
    close_vote(actor=fed.booker, season=fed.season, key="week-1")
    page.goto(reverse("votes", args=[fed.season.pk]))
    press("link", "Weekly Writer's Award")
    expect(page.get_by_text("B2 won with 1 vote")).to_be_visible()
