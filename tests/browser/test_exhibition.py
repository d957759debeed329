import pytest
from playwright.sync_api import expect

from tests.support.accessibility import PHONE, assert_usable
from tests.support.bouts import sheet_text


def roll_pasted_sheets(page, server):
    page.goto(f"{server.url}/exhibition/")
    page.get_by_label("Or paste a sheet").nth(0).fill(sheet_text("sheets/forum-post.txt"))
    page.get_by_label("Or paste a sheet").nth(1).fill(sheet_text("example/citizen.txt"))
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.get_by_role("heading", name="Play-by-play")).to_be_visible()


def test_from_pasting_sheets_to_reading_the_transcript(serve, new_page):
    server = serve()
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    roll_pasted_sheets(page, server)
    expect(page.locator("h1")).to_have_text("Dutch Calloway vs. Citizen")
    reply = page.request.get(f"{server.url}/api/v1/matches/1/transcript/").json()
    lines, hp = page.locator(".lines > li:visible"), page.locator("[data-hp]")
    expect(lines.last).to_have_text(reply["text"].splitlines()[-1])

    page.get_by_role("button", name="Next move").click()
    expect(lines).to_have_count(1)
    expect(hp).to_have_text(["60", "60"])
    expect(page.locator(".banner .spoils")).to_be_hidden()
    page.get_by_role("button", name="Play").click()
    expect(lines.nth(2)).to_be_visible()
    page.get_by_role("button", name="Show all").click()
    expect(hp).to_have_text([str(left) for left in reply["result"]["hp"].values()])

    page.get_by_text("Share or download").click()
    page.get_by_role("button", name="Copy Text").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == reply["text"]


def test_it_all_reads_with_javascript_off(live_server, new_page):
    page = new_page(java_script_enabled=False)
    roll_pasted_sheets(page, live_server)
    expect(page.get_by_role("img", name="HP over the match")).to_be_visible()
    expect(page.get_by_role("button", name="Play")).to_be_hidden()
    page.get_by_text("Share or download").click()
    page.get_by_role("link", name="BBCode").click()
    expect(page.locator("body")).to_contain_text("[b]Match: One-on-One[/b]")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_pages_are_usable_on_a_phone(live_server, new_page, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme)
    roll_pasted_sheets(page, live_server)
    assert_usable(page)
    for path in ("/", "/exhibition/", "/matches/", "/rules/", "/moves/", "/nowhere/"):
        page.goto(live_server.url + path)
        assert_usable(page)
