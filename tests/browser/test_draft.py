from django.urls import reverse
from playwright.sync_api import expect

from tests.league.draft.weekend import Weekend
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as


def test_a_draft_is_run_from_phones_while_a_reader_watches(new_page, live_server):
    weekend = Weekend()
    board = live_server.url + reverse("draft", args=[weekend.season.pk])

    def logged_in(username, **options):
        page = new_page(viewport=PHONE, **options)
        page.goto(f"{live_server.url}/login/?next={reverse('draft', args=[weekend.season.pk])}")
        log_in_as(page, username)
        page.wait_for_url(board)
        return page

    boss = logged_in("commissioner")
    boss.get_by_role("link", name="Enter a placing").click()
    for name in ("W2", "W1"):
        boss.get_by_role("button", name=f"Add {name}").click()
        expect(boss.get_by_role("button", name=f"Move {name} up")).to_be_visible()
        expect(boss.locator(".htmx-settling")).to_have_count(0)
    boss.get_by_role("button", name="Move W1 up").click()
    expect(boss.get_by_label("Place of W1")).to_have_value("1")
    expect(boss.get_by_role("button", name="Move W1 up")).to_be_focused()
    assert_usable(boss)
    boss.get_by_role("button", name="Save the placing").click()
    boss.get_by_role("button", name="Name these captains").click()
    boss.get_by_role("button", name="Start the draft").click()
    expect(boss.get_by_role("heading", name="Team W1 to pick")).to_be_visible()
    assert_usable(boss)

    reader = new_page(viewport=PHONE, color_scheme="dark")
    reader.goto(board)
    captain = logged_in("w1", java_script_enabled=False)
    captain.get_by_role("link", name="Name and colour").click()
    captain.get_by_label("Team name").fill("The Night Shift")
    captain.get_by_label("Teal").check()
    captain.get_by_role("button", name="Save").click()
    captain.get_by_role("link", name="Your ranked list").click()
    captain.get_by_role("button", name="Add W7").click()
    captain.get_by_role("button", name="Save the list").click()
    captain.get_by_role("button", name="Pick W5 for The Night Shift").click()
    expect(reader.get_by_role("heading", name="Team W2 to pick")).to_be_visible()
    assert_usable(reader)

    expect(boss.get_by_role("heading", name="Team W2 to pick")).to_be_visible()
    boss.get_by_text("Finish the draft from the lists").click()
    boss.get_by_role("button", name="Make every pick").click()
    expect(reader.get_by_role("heading", name="The draft is over")).to_be_visible()
    assert weekend.sides() == ["W1 W5 W7", "W2 W3 W4"]
