import pytest

from matches.results.corrections import enter_written_result
from matches.shows import actions as shows
from tests.support.accessibility import assert_usable
from tests.support.browser import log_in_as
from tests.support.stories import write


@pytest.mark.slow
def test_a_booker_sets_up_a_belt_and_a_feud_on_a_phone(fed, live_server, new_page):
    show = fed.show(1, fed.booking("A1 v B1", is_written=True), until="announced")
    write(fed["A1"].handler, "You are nothing, Zoë.", title="A warning", characters=[fed["A1"]])
    page = new_page(viewport={"width": 375, "height": 700})

    def press(name, role="link"):
        page.get_by_role(role, name=name).first.click()

    page.goto(f"{live_server.url}/login/?next=/stories/titles/")
    log_in_as(page, fed.booker.username)
    press("Create a belt")
    page.get_by_label("Name").fill("World Title")
    press("Create it", "button")
    press("A1 vs. B1")
    press("Save", "button")
    page.get_by_role("link", name="the World Title").wait_for()
    shows.lock_show(actor=fed.booker, show=show)
    enter_written_result(actor=fed.booker, match=show.matches.get(), winning_sides=[1])
    shows.publish_show(actor=fed.booker, show=show)
    press("the World Title")
    page.locator(".reigns").get_by_role("link", name="B1", exact=True).wait_for()
    assert_usable(page)

    press("Stories")
    press("Feuds")
    press("Start a feud")
    page.get_by_label("Name").fill("Bad Blood")
    page.get_by_label("Synopsis").fill("It began with a stolen parking space.")
    page.get_by_label("A1").check()
    page.get_by_label("B1").check()
    assert_usable(page)
    press("Start it", "button")
    press("Add A1 vs. B1", "button")
    press("Segments")
    press("Add A warning", "button")
    assert_usable(page)
    press("See the feud")
    page.get_by_text("B1 wins by decision; the World Title is no longer vacant").wait_for()
    assert_usable(page)

    page.emulate_media(color_scheme="dark")
    press("Latest")
    assert_usable(page)
    press("Archive")
    assert_usable(page)
    press("Search")
    page.get_by_label("Words to find").fill("zoe")
    press("Search", "button")
    assert page.locator("mark").inner_text() == "Zoë"
    assert_usable(page)

    page.get_by_label("Words to find").fill("warn")
    press("Search", "button")
    assert page.locator("a.headline").inner_text() == "A warning"
