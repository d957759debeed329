import pytest
from django.urls import reverse
from playwright.sync_api import expect

from league.entries.actions import save_entry
from league.seasons.rollover import say_returning
from matches.shows.actions import publish_show
from tests.league.playing import book_zenith
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.leagues import Fed


@pytest.mark.slow
def test_from_the_last_entry_into_the_next_season(live_server, new_page, commissioner):
    fed = Fed(weeks=["challenge", "zenith"])
    week = fed.show(1, "A1 v B1", "A2 v B2")
    match = book_zenith(fed, 2)
    for name in ("A2", "B2"):
        say_returning(actor=fed.booker, wrestler=fed[name], returning=False)
    story = "The lights go down, and the crowd rises.\n\n" * 12
    save_entry(actor=fed["B1"].handler, match=match, wrestler=fed["B1"], text=story)

    def log_in(username, route, *arguments, **options):
        page = new_page(viewport=PHONE, base_url=live_server.url, **options)
        page.goto(f"/login/?next={reverse(route, args=arguments)}")
        log_in_as(page, username)
        return page

    def press(page, name):
        with page.expect_navigation():
            page.locator("main").get_by_role("button", name=name).click()

    writer = log_in("a1", "entry-write", match.pk, fed["A1"].pk, color_scheme="dark")
    for text in ("A1 climbs the ropes.", "Oops"):
        writer.get_by_label("Your entry").fill(text)
        expect(writer.get_by_text("Saved.", exact=True)).to_be_visible()
    assert_usable(writer)
    writer.get_by_role("link", name="Revisions").click()
    writer.get_by_role("link", name="Saved while typing").last.click()
    assert_usable(writer)
    press(writer, "Restore this")
    press(writer, "Save the entry")
    writer.goto(reverse("returning"))
    press(writer, "Return")
    assert_usable(writer)

    boss = log_in("commissioner", "show", week.pk)
    press(boss, "B2")
    boss.goto(reverse("entries", args=[match.pk]))
    boss.get_by_text("Close the entries now").click()
    press(boss, "Close the entries")
    expect(boss.get_by_text("A1 climbs the ropes.")).to_be_visible()
    assert_usable(boss)
    boss.get_by_role("checkbox", name="A1").check()
    press(boss, "Name the winners")
    publish_show(actor=commissioner, show=match.show)

    boss.goto(reverse("season-awards", args=[fed.season.pk]))
    press(boss, "Confirm the nominees")
    assert_usable(boss)
    press(boss, "Give the Cup to")
    assert_usable(boss)
    boss.get_by_role("link", name="Preview the rollover").click()
    boss.get_by_label("Bring back B2").check()
    assert_usable(boss)
    press(boss, "Roll over into season 2")
    expect(boss.get_by_text("Season 2 has begun.")).to_be_visible()
    statuses = [fed[name].status for name in ("A1", "A2", "B1", "B2")]
    assert statuses == ["active", "inactive", "active", "active"]
