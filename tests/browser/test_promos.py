import pytest
from playwright.sync_api import expect

from roster.accounts.actions import trust
from tests.browser.test_writing import log_in, press
from tests.support.accessibility import PHONE, assert_usable
from tests.support.leagues import Fed


@pytest.mark.slow
def test_the_editor_counts_a_promo_as_the_site_does(live_server, page):
    fed = Fed()
    fed.turn_on(promo_words=10)
    trust(fed["A1"].handler)
    show = fed.show(1, "A1 v B1", until="announced")
    log_in(page, live_server.url, "a1").goto(live_server.url + show.get_absolute_url())
    press(page, "Cut a promo")
    page.get_by_label("Title").fill("Listen")
    count = page.locator("[data-words-too]")
    page.get_by_label("Your writing").fill("> [b] word [/b] — " * 11)
    expect(count).to_contain_text("11 of 10 words")
    expect(count).to_have_class("is-over")
    expect(count).to_be_in_viewport()
    page.context.set_offline(True)
    page.get_by_label("Your writing").fill("word — " * 12)
    expect(count).to_have_text("about 12 of 10 words")
    page.context.set_offline(False)
    page.get_by_label("Your writing").fill("[b] word [/b] — " * 10)
    expect(count).to_have_text("10 of 10 words")
    press(page, "Post")
    press(page, "The whole build-up")
    expect(page.locator("#build-up")).to_contain_text("Listen")
    page.set_viewport_size(PHONE)
    assert_usable(page)
