import pytest
from playwright.sync_api import expect

from league.booking.absences import declare_absence
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.leagues import Fed


@pytest.mark.slow
def test_a_week_is_booked_and_edited_on_a_phone_without_javascript(live_server, new_page):
    fed = Fed(2, 4)
    fed.sign('Zoë "O\'Dea" <3 [b]')
    show = fed.week(1)
    declare_absence(actor=fed.booker, wrestler=fed["B4"], show=show)
    page = new_page(java_script_enabled=False, viewport=PHONE)

    def press(name):
        page.get_by_role("button", name=name).first.click()

    page.goto(f"{live_server.url}/login/")
    log_in_as(page, "booker")
    press("Book this week")
    expect(page.get_by_text("a free agent, is on loan to Team B")).to_be_visible()

    page.get_by_role("link", name="Tag", exact=True).click()
    press("Add a partner to side 1")
    for place, name in {(1, 1): "A1", (1, 2): "A2", (1, 3): "A3", (2, 1): "B4"}.items():
        page.get_by_label("Side {}, wrestler {}".format(*place)).select_option(str(fed[name].pk))
    page.get_by_label("Stipulation").fill("Steel cage")
    page.keyboard.press("Enter")
    expect(page.get_by_text("B4 is absent this week.")).to_be_visible()
    press("Move A1, A2 & A3 vs. B4 earlier")
    expect(page.get_by_text("Match 4 · Steel cage")).to_be_visible()
    press("Book again")
    page.get_by_role("link", name="Keep it").click()
    press("Announce")
    expect(page.get_by_text("Its card has B4 (absent).")).to_be_visible()
    press("Announce it as it is")
    expect(page.get_by_text("The card is set.")).to_be_visible()

    page.goto(f"{live_server.url}/shows/add/")
    page.get_by_label("Name", exact=True).fill("Winter War")
    second = page.get_by_role("group", name="Match 2")
    second.get_by_label("Type", exact=True).select_option("battle-royal")
    second.get_by_role("button", name="Set out its sides").click()
    press("Tick all but the absent")
    second.get_by_label("Stipulation", exact=True).fill("Over the top")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Over the top · Battle royal, elimination")).to_be_visible()

    # The accessibility checker is itself a script.
    checked = new_page(viewport=PHONE, storage_state=page.context.storage_state())
    of_the_show = [f"/shows/{show.pk}/{end}" for end in ("card/", "card/add/?type=tag", "title/")]
    for path in (*of_the_show, "/absences/"):
        checked.goto(live_server.url + path)
        assert_usable(checked)
