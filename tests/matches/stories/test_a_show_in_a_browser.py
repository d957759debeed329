import pytest
from django.urls import reverse
from playwright.sync_api import expect

from league.entries.models import WrittenEntry
from matches.stories.comments import post_comment
from tests.league.playing import book_zenith
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.leagues import Fed
from tests.support.server import wait_until
from tests.support.stories import write

STORY = "The lights go down, and the crowd rises as one. **Here they come**, down the ramp.\n\n"


@pytest.mark.slow
def test_a_show_is_ordered_published_and_read(live_server, new_page):
    fed = Fed()
    show = fed.show(1, "A1 v B1", "A2 v B2", "A1 A2 v B1 B2", until="rolled")
    write(fed["A1"].handler, STORY * 12, title="First blood", match=show.matches.first())
    write(fed["B1"].handler, STORY * 2, title="A warning", show=show, characters=[fed["B1"]])
    zenith = book_zenith(fed, 6)

    def open_as(username, address, **options):
        page = new_page(viewport=PHONE, base_url=live_server.url, **options)
        page.goto(f"/login/?next={address}")
        log_in_as(page, username)
        return page

    booker = open_as("booker", reverse("show-order", args=[show.pk]), color_scheme="dark")
    grip, names = booker.get_by_role("button", name="Move A warning"), booker.locator(".what h2")
    grip.press("ArrowUp")
    expect(booker.locator(".save-order [role=status]")).to_contain_text("A warning is 3 of 4")
    expect(grip).to_be_focused()
    grip.drag_to(booker.get_by_role("button", name="Move A2 vs. B2"))
    expect(names.nth(1)).to_have_text("A warning")
    booker.get_by_label("Place of A warning").fill("1")
    with booker.expect_navigation():
        booker.get_by_role("button", name="Save the order").click()
    expect(booker.locator(".running-order h2").first).to_have_text("A warning")
    assert_usable(booker)
    with booker.expect_navigation():
        booker.get_by_role("button", name="Publish").click()
    assert_usable(booker)
    post_comment(actor=fed["B2"].handler, subject=show, text="What an *opener*.")

    plain = new_page(base_url=live_server.url, java_script_enabled=False)
    plain.goto(show.get_absolute_url())
    expect(plain.locator(".result .verdict:visible")).to_have_count(0)
    plain.locator(".result > summary").last.press("Enter")
    expect(plain.locator(".result .verdict:visible")).to_have_count(1)

    reader = open_as("a1", show.get_absolute_url())
    on_view = reader.locator(".result .verdict:visible")
    assert_usable(reader)
    # The jump is animated, and what is left of it would be added to the next scroll.
    reader.evaluate("() => { onscrollend = () => (window.hasLanded = Boolean(location.hash)); }")
    reader.get_by_role("link", name="A2 vs. B2", exact=True).click()
    wait_until(lambda: reader.evaluate("window.hasLanded"), "the jump to end")
    expect(on_view).to_have_count(0)
    reader.evaluate("""scrollTo({
        top: document.querySelector(".result").offsetTop - innerHeight / 2,
        behavior: "instant",
    })""")
    reader.mouse.wheel(0, PHONE["height"] // 4)
    expect(on_view).to_have_count(1)
    reader.get_by_label("Show all results").check()
    expect(on_view).to_have_count(3)

    reader.goto(reverse("entry-write", args=[zenith.pk, fed["A1"].pk]))
    for text in ("A1 climbs", "A1 climbs the ropes."):
        reader.get_by_label("Your entry").fill(text)
        expect(reader.locator("[data-entry-status]")).to_have_text("Saved.")
        assert WrittenEntry.objects.get().text == text
