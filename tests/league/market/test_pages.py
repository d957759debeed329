import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from league.home.to_dos import for_viewer
from league.market.actions.rounds import open_round
from league.market.actions.trades import withdraw_trade
from league.market.feature import to_dos
from league.market.models import BidRound, Trade
from roster.teams.actions import free_agents
from tests.league.market.bazaar import browser, from_now
from tests.league.market.test_trades import lock_a_win
from tests.support.api import Api, failure, ok
from tests.wording import Says, lines_of


def test_a_trade_from_offer_to_approval_in_the_pages(fed):
    a1, b1, boss = map(browser, (fed.captain("A"), fed.captain("B"), fed.commissioner))
    form = reverse("trade-offer", args=[fed.teams["A"].pk])
    assert form in a1.get(fed.url).text
    uneven = a1.post(form, {"giving": [fed["A2"].pk, fed["A3"].pk], "getting": [fed["B2"].pk]})
    assert "This is 2 for 1" in uneven.text
    assert uneven.text.count(" checked>") == 3
    assert "no longer there" in a1.post(form, {"giving": ["9" * 30], "getting": ["x"]}).text
    a1.post(form, {"giving": [fed["A2"].pk], "getting": [fed["B2"].pk]})
    for person, task, route in (
        (b1, "A trade is offered", "trade-accept"),
        (boss, "Approve or veto", "trade-approve"),
    ):
        button = reverse(route, args=[Trade.objects.get().pk])
        assert task in person.get("/").text
        assert button in person.get(fed.url).text
        assert button not in a1.get(fed.url).text
        person.post(button)
        assert task not in person.get("/").text
    assert Says("done deal", "week 1") in lines_of(browser().get(fed.url).text)


def test_no_bid_is_asked_for_while_nobody_is_free(fed):
    open_round(actor=fed.commissioner, season=fed.season, deadline=timezone.now() + timedelta(1))
    assert len(to_dos(fed.captain("A"), fed.season)) == 1
    free_agents(fed.season).update(status="retired")
    assert to_dos(fed.captain("A"), fed.season) == []


def test_a_round_in_the_pages(fed):
    a1, boss = browser(fed.captain("A")), browser(fed.commissioner)
    opening = reverse("bid-round-open", args=[fed.season.pk])
    boss.post(opening, {"deadline": boss.get(opening).context["form"]["deadline"].value()})
    fed.round = BidRound.objects.get()
    assert "Make a bid" in a1.get("/").text
    form = reverse("bid", args=[fed.round.pk, fed.teams["A"].pk, fed["X"].pk])
    refused = a1.post(form, {"amount": 10**30, "release": fed["A2"].pk})
    assert Says("Team A", "100 left") in lines_of(refused.text)
    a1.post(form, {"amount": 25, "release": fed["A2"].pk})
    assert 'value="25"' in a1.get(form).text
    assert "Make a bid" not in a1.get("/").text
    fed.settle()
    page = browser().get(fed.url).text
    assert "Signed for 25" in page
    assert "<b>75</b> of 100 left" in page


def test_a_trade_and_a_round_through_the_api(fed):
    a1, b1, boss = map(Api, (fed.captain("A"), fed.captain("B"), fed.commissioner))
    team, season = fed.teams["A"].pk, fed.season.pk
    terms = {"giving": [fed["A2"].pk], "getting": [fed["B2"].pk]}
    trade = f"trades/{ok(a1.post(f'teams/{team}/trade/', terms), 201)['id']}"
    assert failure(boss.post(f"{trade}/approve/"))[0] == 404
    assert ok(b1.post(f"{trade}/answer/", {"accept": True}))["state"] == "agreed"
    assert ok(boss.post(f"{trade}/approve/"))["first_week"] == 1

    deadline = {"deadline": from_now(days=1).isoformat()}
    ok(boss.post(f"seasons/{season}/bid-rounds/", deadline), 201)
    fed.round = BidRound.objects.get()
    bids = f"bid-rounds/{fed.round.pk}/bids/"
    lot = f"bid-rounds/{fed.round.pk}/teams/{team}/bids/{fed['X'].pk}/"
    assert failure(a1.put(lot, {"amount": 9}))[2] == ["release"]
    assert ok(a1.put(lot, {"amount": 9, "release": fed["B2"].pk}))["won"] is None
    assert [ok(one.get(bids))["count"] for one in (a1, b1, boss)] == [1, 0, 0]
    fed.settle()
    assert [bid["why"] for bid in ok(Api().get(bids))["results"]] == ["The only bid."]
    market = ok(Api().get(f"seasons/{season}/free-agents/"))
    assert [purse["left"] for purse in market["teams"]] == [100, 100, 91]
    assert [one["name"] for one in market["free_agents"]] == ["B2", "Y"]


def test_with_both_rules_off_there_is_no_trace(fed):
    boss, season, team = browser(fed.commissioner), fed.season.pk, fed.teams["A"].pk
    assert boss.get("/").text.count(f'href="{fed.url}"') == 1
    fed.turn_on(has_trades=False, has_bids=False)
    for route in ("market", "bid-round-open", "api-trades", "api-free-agents", "api-bid-rounds"):
        assert boss.get(reverse(route, args=[season])).status_code == 404
    assert boss.get(reverse("trade-offer", args=[team])).status_code == 404
    for url in ("/", "/office/", f"/seasons/{season}/", f"/teams/{team}/"):
        assert fed.url not in boss.get(url).text
    with CaptureQueriesContext(connection) as queries:
        for_viewer(fed.captain("A"), fed.season)
    assert not any(re.search("league_(trade|bid)", query["sql"]) for query in queries)


@pytest.mark.parametrize(("off", "word"), [("has_trades", "trade"), ("has_bids", "bid")])
def test_one_rule_shows_nothing_of_the_other(fed, off, word):
    boss = browser(fed.commissioner)
    assert word in boss.get(fed.url).text.lower()
    fed.turn_on(**{off: False})
    assert word not in boss.get(fed.url).text.lower()


def test_an_embargoed_result_changes_nothing_in_the_market(fed):
    before = browser().get(fed.url).text
    lock_a_win(fed, 1, "C2", "X")
    assert browser().get(fed.url).text == before


def test_the_queries_do_not_grow_with_the_market(fed):
    a1 = browser(fed.captain("A"))

    def queries_after_business(name, giving, getting, release):
        fed.sign(f"Spare {name}")
        withdraw_trade(actor=fed.captain("A"), trade=fed.offer(giving, getting))
        fed.trade(giving, getting)
        fed.open_round()
        fed.bid("C", name, 5, release)
        fed.settle()
        with CaptureQueriesContext(connection) as queries:
            for url in (fed.url, fed.round.get_absolute_url()):
                assert a1.get(url).status_code == 200
        return len(queries)

    first = queries_after_business("X", "A2", "B2", "C2")
    assert queries_after_business("Y", "A3", "B3", "C3") <= first
