import pytest
from django.conf import settings

from league.market.actions.trades import veto_trade
from tests.league.market.bazaar import Bazaar, browser
from tests.support.accessibility import PHONE, assert_usable


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_captain_bids_and_trades_on_a_phone(commissioner, live_server, page):
    fed = Bazaar(commissioner)
    veto_trade(actor=commissioner, trade=fed.agree("B2", "C2"), reason="Lopsided")
    fed.trade("A2", "B2")
    first = fed.open_round()
    fed.bid("A", "X", 30, "A3")
    fed.bid("C", "X", 30, "C3")
    fed.settle()
    fed.open_round()
    fed.offer("B3", "A3")
    session = browser(fed.captain("A")).cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies(
        [{"name": session.key, "value": session.value, "url": live_server.url}]
    )
    page.set_viewport_size(PHONE)

    page.goto(live_server.url + first.get_absolute_url())
    assert_usable(page)
    page.get_by_role("link", name="The market").click()
    page.get_by_role("link", name="Bid for Y").click()
    page.get_by_label("Your bid").fill("12")
    page.get_by_label("If it wins, release").select_option(label="B2")
    assert_usable(page)
    page.get_by_role("button", name="Seal the bid").click()
    page.get_by_role("link", name="Offer a trade").click()
    page.get_by_label("B2").check()
    page.get_by_label("C2").check()
    assert_usable(page)
    page.get_by_role("button", name="Make the offer").click()
    page.get_by_text("The offer is out.").wait_for()
    assert_usable(page)
    page.get_by_role("button", name="Accept").click()
    page.get_by_text("Agreed · Awaiting the commissioner").wait_for()
    assert [bid.amount for bid in fed.round.bids.all()] == [12]
