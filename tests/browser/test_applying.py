import re

import pytest
from playwright.sync_api import expect

from matches.stories.pages import set_required_reading
from tests.support.accessibility import PHONE, assert_usable
from tests.support.bouts import sheet_text
from tests.support.people import PASSWORD
from tests.support.pictures import picture_bytes
from tests.support.stories import write

OWN_MOVE = 'Zoë\'s "Big" [b]Hello, (Level 9)'


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def join(page, address, username, **fields):
    page.goto(address)
    for name, value in {"username": username, "password": PASSWORD, **fields}.items():
        page.locator(f"main [name={name}]").fill(value)
    page.locator("main form .btn-primary").click()


def found_league(page, server):
    server.wait_for("/found/")
    join(page, re.search(r"http\S+/found/\S+", server.output)[0], "boss", name="Test League")
    expect(page.get_by_text("The league is founded")).to_be_visible()


def drag_by_finger(page, grip, onto):
    grip.evaluate("grip => grip.scrollIntoView({block: 'center', behavior: 'instant'})")
    start, end = grip.bounding_box(), onto.bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, y in [("Start", start["y"]), ("Move", start["y"] + 20), ("Move", end["y"])]:
        point = {"x": start["x"] + 15, "y": y + 15}
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_from_signing_up_to_approval_on_a_phone(serve, new_page):
    server = serve()
    staff, page = new_page(viewport=PHONE), new_page(viewport=PHONE, has_touch=True)
    found_league(staff, server)
    join(page, f"{server.url}/signup/", "newcomer")
    page.get_by_role("link", name="Make a wrestler").click()

    page.get_by_label("Ring name").fill("Zoë O'Dea")
    page.keyboard.press("Enter")
    expect(page.locator("[data-points-left]")).to_have_text("2")
    button(page, "More strength").click()
    page.get_by_label("Speed (SPD)").fill("6")
    button(page, "Less agility").click()
    expect(page.locator(".tape dd")).to_have_text(["0", "4", "60"])
    expect(page.locator(".levels .chance")).to_have_text(["50%", "30%", "30%", "50%", "30%"])

    names, grips = page.locator(".strategy-rows .move"), page.locator(".grip")
    button(page, "Jab, level 1").click()
    button(page, "Level 3").click()
    page.get_by_label("Find a move").fill("ddt")
    expect(button(page, "DDT, level 5")).to_be_hidden()
    button(page, "DDT, level 3").click()
    page.get_by_text("A move of your own", exact=True).click()
    page.get_by_label("Its name").fill(OWN_MOVE)
    button(page, "Add it").click()
    expect(names).to_have_text(["Jab", "DDT", OWN_MOVE])

    drag_by_finger(page, grips.nth(0), grips.nth(2))
    expect(names).to_have_text(["DDT", OWN_MOVE, "Jab"])
    grips.nth(2).drag_to(grips.nth(0))
    expect(names).to_have_text(["Jab", "DDT", OWN_MOVE])
    button(page, "Move DDT up").click()
    expect(page.locator("[data-announcer]")).to_have_text("DDT is now entry 1 of 3.")
    grips.nth(0).focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(names).to_have_text(["Jab", OWN_MOVE, "DDT"])
    button(page, "Repeat Jab").click()
    button(page, "Remove DDT").click()
    expect(page.locator("[data-counts]")).to_have_text("2 of 15 moves · 3 of up to 30 entries")

    photo = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": picture_bytes()}
    page.get_by_label("Portrait").set_input_files(photo)
    expect(page.get_by_alt_text("The portrait")).to_have_js_property("naturalWidth", 80)
    expect(page.locator("[data-saving]")).to_have_text("Draft saved")
    page.reload()
    expect(names).to_have_text(["Jab", OWN_MOVE, "Jab"])

    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    page.get_by_label("Hometown").fill("Hull")
    expect(page.locator("[data-trouble]")).to_contain_text("Your login has expired")
    expect(page.locator("[data-trouble]")).to_be_in_viewport()
    page.context.add_cookies(cookies)

    button(page, "Pick the rest for me").click()
    expect(page.get_by_text("This list is legal.")).to_be_visible()
    button(page, "Send it in").click()
    expect(page.locator("#div_id_finisher")).to_contain_text("The finisher is empty.")
    assert_usable(page)
    page.emulate_media(color_scheme="dark")
    page.reload()
    assert_usable(page)
    page.get_by_label("Finisher", exact=True).fill("Last Orders")
    button(page, "Send it in").click()
    expect(page.locator(".tracker [aria-current]")).to_contain_text("Submitted")
    expect(page.locator(".as-sent li").nth(1)).to_contain_text(OWN_MOVE)
    assert_usable(page)

    staff.goto(page.url)
    staff.locator("[name=note]").fill("Welcome aboard")
    button(staff, "Approve").click()
    staff.wait_for_url(lambda url: not url.endswith("/review/1/"))
    page.reload()
    expect(page.locator(".tracker [aria-current]")).to_contain_text("Approved")
    expect(page.locator(".note")).to_contain_text("Welcome aboard")

    page.goto(f"{server.url}/mine/")
    assert_usable(page)
    page.get_by_role("link", name="Moves and list").click()
    button(page, "Type the list instead").click()
    text = page.get_by_label("Strategy list")
    text.fill(text.input_value().replace("1. Jab", "1. Jabb"))
    button(page, "Back to the picker").click()
    page.get_by_label("Entry 1 is not a move yet").fill("jab")
    expect(names.first).to_have_text("Jab")
    button(page, "Save the list").click()
    expect(page.get_by_text("The list is saved.")).to_be_visible()


@pytest.mark.slow
def test_applying_with_javascript_off(serve, new_page):
    server = serve()
    found_league(new_page(), server)
    page = new_page(java_script_enabled=False, viewport=PHONE, reduced_motion="reduce")
    join(page, f"{server.url}/signup/", "newcomer")
    page.get_by_role("link", name="Make a wrestler").click()
    page.get_by_label("Ring name").fill("Mine")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your draft is saved.")).to_be_visible()
    button(page, "Surprise me").click()
    expect(page.get_by_label("Ring name")).not_to_have_value("Mine")
    button(page, "Undo").click()
    expect(page.get_by_label("Ring name")).to_have_value("Mine")

    page.get_by_text("Paste your application").click()
    post = sheet_text("sheets/forum-post.txt").replace("Spinebuster", "Spinebustre")
    page.get_by_label("Your forum post").fill(post)
    button(page, "Fill in the form").click()
    expect(page.locator("#div_id_strategy_text")).to_contain_text("Did you mean Spinebuster")
    text = page.get_by_label("Strategy list")
    text.fill(text.input_value().replace("7. Spinebustre", "7. Spinebuster"))
    button(page, "Check").click()
    expect(page.get_by_text("All legal")).to_be_visible()
    expect(page.locator(".levels .chance")).to_have_text(["60%", "30%", "30%", "50%", "30%"])
    button(page, "Send it in").click()
    expect(page.locator("h1")).to_have_text("Dutch Calloway")
    expect(page.locator(".tracker [aria-current]")).to_contain_text("Submitted")


def test_the_required_reading_is_ticked_on_a_phone(new_page, live_server, booker, handler):
    rules = write(booker, kind="page", title="Locker room rules")
    set_required_reading(actor=booker, page=rules, is_required=True)
    page, errors = new_page(viewport=PHONE), []
    page.on("pageerror", lambda error: errors.append(error))
    join(page, f"{live_server.url}/login/?next=/apply/", handler.username)
    button(page, "Surprise me").click()
    expect(button(page, "Undo")).to_be_visible()
    assert_usable(page)
    page.get_by_role("checkbox", name="I have read").check()
    button(page, "Send it in").click()
    expect(page.get_by_text("is sent in")).to_be_visible()
    assert not errors
