import pytest
from playwright.sync_api import expect

from tests.matches.standing_orders.orders import give_orders
from tests.support.accessibility import PHONE, assert_usable
from tests.support.browser import log_in_as
from tests.support.leagues import Fed


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def fed(transactional_db):
    fed = Fed()
    fed.turn_on("cards", "orders", "advance_orders", "check_ins")
    return fed


def open_profile(page, site, wrestler):
    page.goto(f"{site.url}/login/?next={wrestler.get_absolute_url()}")
    log_in_as(page, wrestler.handler.username)


def test_a_second_list_and_a_line_on_a_phone(fed, live_server, new_page):
    page, moves = new_page(viewport=PHONE), fed["A1"].strategy_list
    open_profile(page, live_server, fed["A1"])
    page.get_by_role("link", name="Conditional orders").click()
    page.get_by_role("link", name="Add a list").click()
    page.get_by_label("The list's name").fill("Closing")
    press(page, f"Move {moves[0].name} down")
    expect(page.get_by_text("This list is legal")).to_be_visible()
    assert_usable(page)
    press(page, "Save the list")

    expect(page.get_by_label("Condition 2")).to_be_hidden()
    page.get_by_label("Condition 1").select_option("FOE")
    page.get_by_label("Value 1").select_option("15")
    page.get_by_label("Condition 2").select_option("FINISHER")
    expect(page.get_by_label("Sign 2").locator("option")).to_have_text(["is", "isn't"])
    page.get_by_label("Value 2").select_option("spent")
    press(page, "Add this line")
    expect(page.get_by_text("When the foe's HP is at most 15 & your finisher")).to_be_visible()
    assert_usable(page)
    press(page, "Save the lines")
    expect(page.get_by_text("Saved. The change counts from")).to_be_in_viewport()
    orders = fed["A1"].orders
    assert orders.cases == ("case: FOE<=15 FINISHER=spent use Closing",)
    assert orders.lists[0].strategy[:2] == (moves[1], moves[0])

    for address in ("cards", "advance"):
        page.goto(f"{live_server.url}/wrestlers/{fed['A1'].pk}/{address}/")
        assert_usable(page)


@pytest.mark.slow
def test_the_builder_works_with_javascript_off(fed, live_server, new_page):
    give_orders(fed["A1"])
    page = new_page(viewport=PHONE, java_script_enabled=False)
    open_profile(page, live_server, fed["A1"])
    page.get_by_role("link", name="Conditional orders").click()
    page.get_by_label("Condition 3").select_option("MISSES")
    page.get_by_label("Sign 3").select_option("=")
    page.get_by_label("Value 3").select_option("2")
    press(page, "Save the lines")
    expect(page.get_by_text("Saved. The change counts from")).to_be_visible()
    assert fed["A1"].orders.cases[1] == "case: MISSES=2 use Desperation"
