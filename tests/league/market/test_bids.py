import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from league.market.actions import bids, rounds
from league.market.budgets import purse_of
from league.market.models import Bid, BidRound
from league.seasons.rollover import roll_over
from legion.core.models import LogEntry, Notice
from legion.core.refusals import NotAllowed, Refusal
from legion.core.timeline import keep_time
from legion.ops.backups.download import Unsealed
from legion.ops.backups.manifest import Kind
from legion.ops.backups.reopening import reopen_league
from matches.shows import actions as shows
from matches.shows.models import Entrant, Show
from roster.accounts.actions import close_account
from roster.wrestlers.careers import hand_over
from tests.league.market.bazaar import browser, from_now, subjects
from tests.league.market.test_trades import lock_a_win, state_of
from tests.support.api import Api
from tests.wording import Says, lines_of


def test_the_highest_bid_signs_releases_and_pays_once(fed):
    fed.open_round()
    fed.bid("A", "X", 10, "A2")
    fed.bid("A", "X", 40, "A3")
    fed.bid("B", "X", 30, "B2")
    fed.bid("C", "X", 90, "C2")
    lot = {"bid_round": fed.round, "team": fed.teams["C"], "wrestler": fed["X"]}
    bids.withdraw_bid(actor=fed.captain("C"), **lot)
    assert fed.settle() == [
        ("A", True, Says("highest bid.")),
        ("B", False, Says("outbid", "Team A", 40)),
    ]
    told = Notice.objects.count(), LogEntry.objects.count()
    rounds.settle_if_due(bid_round=fed.round)
    assert (Notice.objects.count(), LogEntry.objects.count()) == told
    assert (fed.squad("A"), fed.squad("B")) == ("A1 A2 X", "B1 B2 B3")
    assert [purse_of(fed.teams[letter]).left for letter in "AB"] == [60, 100]
    assert subjects(fed["X"].handler) == [Says("Team A", "signed", "X", 40)]
    assert subjects(fed["A3"].handler) == [Says("Team A", "released", "A3")]
    assert Says("outbid", "Team A", 40) in lines_of(
        browser().get(fed.round.get_absolute_url()).text
    )
    fed.open_round()
    with pytest.raises(Refusal, match="has 60 left"):
        fed.bid("A", "Y", 61, "A2")


@pytest.mark.parametrize(("is_published", "winner"), [(True, "A"), (False, "B")])
def test_a_tie_goes_by_the_published_standings_alone(fed, is_published, winner):
    show = lock_a_win(fed, 1, "B2", "A2")
    if is_published:
        shows.publish_show(actor=fed.booker, show=show)
    fed.open_round()
    for letter in "AB":
        fed.bid(letter, "X", 20, f"{letter}3")
    assert fed.settle()[0][:2] == (winner, True)
    assert fed.round.tie_order == [f"Team {x}" for x in ("CAB" if is_published else "CBA")]


@pytest.mark.parametrize(
    ("name", "amount", "release", "cause"),
    [
        ("B2", 5, "A2", "isn't a free agent"),
        ("X", 0, "A2", "lowest bid is 1"),
        ("X", 101, "A2", "has 100 left"),
        ("X", 5, None, "is full"),
        ("X", 5, "A1", "other than its captain"),
        ("X", 5, "B2", "one of Team A"),
    ],
)
def test_a_bad_bid_is_refused(fed, name, amount, release, cause):
    fed.open_round()
    with pytest.raises(Refusal, match=cause):
        fed.bid("A", name, amount, release)


def test_bids_have_a_limit_that_does_not_stop_a_change(fed, monkeypatch):
    monkeypatch.setattr(bids, "MAX_BIDS", 1)
    fed.open_round()
    fed.bid("A", "X", 5, "A2")
    fed.bid("A", "X", 6, "A2")
    with pytest.raises(Refusal, match="Withdraw one first"):
        fed.bid("A", "Y", 5, "A2")


@pytest.mark.slow
def test_a_bid_changes_nothing_that_anyone_else_can_see(fed):
    bid_round, season = fed.open_round(), fed.season.pk
    people = [None, fed["A2"].handler, fed["X"].handler, fed.captain("B"), fed.commissioner]
    visitors = [(browser(person), Api(person)) for person in people]
    pages = ["/", "/log/", "/notices/", fed.url, bid_round.get_absolute_url()]
    routes = [f"seasons/{season}/{part}/" for part in ("free-agents", "bid-rounds")]
    routes.append(f"bid-rounds/{bid_round.pk}/bids/")

    def everything():
        download = Unsealed(fed.commissioner)
        return (
            [re.sub(r"\w{64}", "", web.get(url).text) for web, _ in visitors for url in pages],
            [api.get(route).json() for _, api in visitors for route in routes],
            {table: list(download.rows(model)) for table, model in download.models().items()},
        )

    before = everything()
    fed.bid("A", "X", 77, "A2")
    assert everything() == before
    assert "Releasing A2" in browser(fed.captain("A")).get(fed.url).text


def test_a_captains_download_has_their_own_bids_and_trades(fed):
    fed.open_round()
    fed.bid("A", "X", 77, "A2")
    fed.offer("A2", "C2")

    def data_of(letter):
        reply = browser(fed.captain(letter)).get("/account/data/")
        return ZipFile(BytesIO(reply.getvalue())).read("account.json").decode()

    mine, theirs = data_of("A"), data_of("B")
    for part in ('"amount": 77', "A2 (Team A) for C2 (Team C)"):
        assert part in mine
        assert part not in theirs


def test_taking_over_a_team_shows_none_of_its_bids_and_voids_them(fed):
    fed.open_round()
    fed.bid("A", "X", 77, "A2")
    with pytest.raises(NotAllowed):
        fed.bid("A", "X", 1, "A2", by=fed.commissioner)
    hand_over(actor=fed.booker, wrestler=fed["A1"], to=fed.commissioner, reason="Cover")
    assert not Bid.objects.visible_to(fed.commissioner).exists()
    fed.bid("A", "X", 5, "A3")
    assert fed.settle() == [
        ("A", False, Says("no longer", "captain", "Team A")),
        ("A", True, Says("highest", "could stand")),
    ]


@pytest.mark.parametrize("is_swept", [False, True])
def test_nothing_reopens_a_round_after_its_deadline(fed, is_swept):
    staff = {"actor": fed.commissioner, "bid_round": fed.open_round()}
    fed.settle() if is_swept else fed.pass_the_deadline()
    for attempt in (
        lambda: fed.bid("A", "X", 5, "A2"),
        lambda: rounds.extend_round(**staff, deadline=from_now(days=2)),
        lambda: rounds.call_off_round(**staff, reason="Oops"),
    ):
        with pytest.raises(Refusal, match="closed"):
            attempt()


def test_a_closed_account_takes_its_sealed_bids_and_leaves_those_that_are_public(fed):
    fed.open_round()
    public = fed.bid("A", "X", 5, "A2")
    fed.settle()
    fed.open_round()
    fed.bid("A", "Y", 6, "A3")
    close_account(handler=fed.captain("A"))
    assert list(Bid.objects.all()) == [public]


def test_a_deadline_has_limits_and_only_moves_back(fed):
    for deadline in (from_now(minutes=30), from_now(days=61)):
        with pytest.raises(Refusal, match=r"an hour.* 60 days"):
            rounds.open_round(actor=fed.commissioner, season=fed.season, deadline=deadline)
    staff = {"actor": fed.commissioner, "bid_round": fed.open_round()}
    with pytest.raises(Refusal, match="one round at a time"):
        fed.open_round()
    with pytest.raises(Refusal, match="not brought forward"):
        rounds.extend_round(**staff, deadline=from_now(hours=2))
    rounds.extend_round(**staff, deadline=(later := from_now(days=2)))
    assert BidRound.objects.get().deadline == later


def test_the_suggested_deadline_is_a_day_before_the_next_lock(fed):
    assert from_now(hours=70) < rounds.suggested_deadline(fed.season) <= from_now(days=3)
    Show.objects.filter(week=1).update(sheet_deadline=(lock := from_now(days=6)))
    assert rounds.suggested_deadline(fed.season) == lock - rounds.A_DAY


class Download:
    kind, taken_at = Kind.DOWNLOAD, from_now()


@pytest.mark.parametrize(
    "event",
    [
        lambda fed: rounds.call_off_round(actor=fed.commissioner, bid_round=fed.round, reason="No"),
        lambda fed: fed.turn_on(has_bids=False),
        lambda fed: fed.show(6, "A1 v B1", until="locked"),
        lambda fed: roll_over(actor=fed.commissioner, season=fed.season),
        lambda fed: reopen_league(Download),
    ],
    ids=["by hand", "rule off", "last lock", "rollover", "restore"],
)
def test_a_round_that_is_called_off_spends_nothing_and_stays_sealed(fed, event):
    fed.open_round()
    fed.bid("A", "X", 77, "A2")
    event(fed)
    assert fed.settle() == [("A", None, "")]
    assert fed.round.state == "called-off"
    assert (fed.squad("A"), purse_of(fed.teams["A"]).left) == ("A1 A2 A3", 100)
    assert not Bid.objects.visible_to(fed.commissioner).exists()


@pytest.mark.parametrize(("lock_hours", "booked", "week"), [(-3, "A2", 2), (-1, "X", 1)])
def test_after_downtime_a_round_and_a_lock_fall_in_their_order(fed, lock_hours, booked, week):
    fed.show(1, "A2 v B2", until="announced")
    fed.open_round()
    fed.bid("A", "X", 5, "A2")
    fed.pass_the_deadline()
    Show.objects.filter(week=1).update(sheet_deadline=from_now(hours=lock_hours))
    keep_time()
    assert fed.week(1).state == "locked"
    assert Entrant.objects.get(team=fed.teams["A"]).name == booked
    assert BidRound.objects.get().first_week == week


def test_trades_and_bids_for_the_same_wrestler_give_way_to_whichever_is_first(fed):
    fed.open_round()
    fed.bid("A", "X", 5, "A2")
    fed.bid("C", "Y", 4, "C2")
    fed.trade("A2", "B2")
    pending = fed.agree("C2", "B3")
    assert fed.settle()[0] == ("A", False, Says("A2", "left", "Team A"))
    assert state_of(pending) == "lapsed"


def test_an_idle_sweep_only_reads(fed, django_assert_max_num_queries):
    fed.open_round()
    fed.agree("A2", "B2")
    with django_assert_max_num_queries(20) as queries:
        keep_time()
    assert {query["sql"].split()[0] for query in queries.captured_queries} == {"SELECT"}
