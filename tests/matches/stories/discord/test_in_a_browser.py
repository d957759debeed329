import pytest

from tests.support.accessibility import assert_usable
from tests.support.browser import log_in_as
from tests.support.discord import ADDRESS


@pytest.mark.slow
def test_a_commissioner_connects_tests_and_retries_on_a_phone(
    channel, live_server, new_page, commissioner
):
    page = new_page(viewport={"width": 375, "height": 700})
    page.goto(f"{live_server.url}/login/?next=/discord/")
    log_in_as(page, commissioner.username)
    page.get_by_role("link", name="Connect a channel").first.click()
    page.get_by_label("Webhook address").fill(ADDRESS)
    assert_usable(page)
    page.get_by_role("button", name="Connect").click()
    channel.script = [(400, {}, {})]
    page.get_by_role("button", name="Send a test").click()
    page.get_by_text("take the message (400)").wait_for()
    assert_usable(page)
    page.get_by_role("button", name="Try again").click()
    page.get_by_text("Sent", exact=True).wait_for()
    assert len(channel.messages) == 1
