from pathlib import Path

from playwright.sync_api import expect

from roster.wrestlers.models import Wrestler
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.people import sheet_fields
from tests.support.review import submitted

EXAMPLE = Path(__file__).parents[2] / "examples" / "roster.csv"


def test_a_booker_reviews_and_moves_a_roster_in_on_a_phone(new_page, live_server, booker, handler):
    strategy = [{"name": "Superplex", "level": 1}, *sheet_fields("")["strategy"][:14]]
    submitted("Cheap Trick", handler, strategy=strategy)
    submitted("Honest Ann", handler)
    page = new_page(viewport=PHONE)
    page.goto(f"{live_server.url}/review/")
    log_in_as(page, "booker")
    page.get_by_role("link", name="Cheap Trick").click()
    expect(page.get_by_text("The catalogue has this at level 5.")).to_be_visible()
    page.get_by_label("Note to the handler").fill("The Superplex is level 5.")
    page.get_by_role("button", name="Look at the list").click()
    expect(page.locator("#strategy li").first).to_contain_text("Superplex")
    assert_usable(page)
    page.get_by_role("button", name="Ask for changes").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Honest Ann")
    page.get_by_role("button", name="Approve").click()

    page.get_by_role("link", name="Move wrestlers in").click()
    page.get_by_label("Or choose a workbook").set_input_files(EXAMPLE)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Find in the text").click()
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    assert page.locator("#id_text").evaluate(selected).startswith("Old Man Granite")
    assert_usable(page)
    page.get_by_role("button", name="Move in 4 characters").click()
    expect(page.get_by_text("4 characters have moved in.")).to_be_visible()
    assert Wrestler.objects.count() == 5
