import re

import pytest

from league.awards.cup import award_cup
from league.awards.finish import end_season_early
from league.awards.honours import honours_of
from league.booking.models import Pair
from league.booking.orders import answer_challenge, issue_challenge, set_pairs
from league.draft.lineups import replace_member
from league.draft.models import Draft
from league.market.actions import trades
from league.market.models import Trade
from league.market.moves import moves_in
from league.seasons.rollover import roll_over, undo_rollover
from league.standings.table import team_table
from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.engine.progression import Award
from matches.results.corrections import enter_written_result
from matches.shows import actions as shows
from matches.shows.models import Show
from roster.accounts.actions import close_account
from roster.seasons.models import Season
from roster.signals import roster_changed, season_changed
from roster.teams.models import Membership
from roster.wrestlers.careers import hand_over, set_status
from roster.wrestlers.models import Wrestler
from tests.league.market.bazaar import browser, from_now, subjects
from tests.support.api import Api, ok
from tests.wording import Says, lines_of


def state_of(trade):
    trade.refresh_from_db()
    return trade.state


def lock_a_win(fed, week, winner, loser):
    booking = fed.booking(f"{winner} v {loser}", is_written=True)
    show = fed.show(week, booking, until="locked")
    enter_written_result(actor=fed.booker, match=show.matches.get(), winning_sides=[0])
    return show


def test_an_approved_trade_swaps_full_teams_and_tells_everyone(fed):
    trade = fed.agree("A2 A3", "B2 B3")
    assert fed.squad("A") == "A1 A2 A3"
    for _ in range(2):
        trades.approve_trade(actor=fed.commissioner, trade=trade)
    assert (fed.squad("A"), fed.squad("B")) == ("A1 B2 B3", "A2 A3 B1")
    terms = "A2 & A3 (Team A) for B2 & B3 (Team B)"
    assert LogEntry.objects.get().summary == Says("approved", terms, "week 1")
    for name in ("A1", "A2", "B1", "B3"):
        assert subjects(fed[name].handler).count(f"Trade approved: {terms}") == 1
    traded = [move for move in moves_in(fed.season) if move.at == trade.closed_at]
    assert [(move.how, move.joined.name[-1]) for move in traded] == [("Traded", x) for x in "BBAA"]


@pytest.mark.parametrize(
    ("giving", "getting", "cause"),
    [
        ("A2 A3", "B2", "This is 2 for 1"),
        ("A2 A2", "B2 B3", "This is 1 for 2"),
        ("A1", "B2", "a captain can't be traded"),
        ("A2", "B1", "a captain can't be traded"),
        ("A2 A3", "B2 C2", "one other team"),
        ("A2", "A3", "one other team"),
        ("A2", "X", "one other team"),
        ("A2 C2", "B2 B3", "C2 isn't on Team A"),
    ],
)
def test_bad_terms_are_refused(fed, giving, getting, cause):
    with pytest.raises(Refusal, match=cause):
        fed.offer(giving, getting)
    assert not Trade.objects.exists()


def test_a_repeat_is_the_same_offer_and_offers_have_a_limit(fed, monkeypatch):
    monkeypatch.setattr(trades, "MAX_PENDING_OFFERS", 1)
    assert fed.offer("A2", "B2") == fed.offer("A2", "B2")
    with pytest.raises(Refusal, match="Withdraw one first"):
        fed.offer("A3", "B2")


def test_a_locked_show_keeps_its_teams_and_points_stay_behind(fed):
    Membership.objects.filter(wrestler=fed["A3"]).update(pick=6)
    first = lock_a_win(fed, 1, "A3", "C2")
    assert fed.trade("A3", "B3").first_week == 2
    shows.publish_show(actor=fed.booker, show=first)
    for week in (2, 3):
        shows.publish_show(actor=fed.booker, show=lock_a_win(fed, week, "A3", "C2"))
    points = {row.team.name: row.points for row in team_table(fed.season)}
    assert points == {"Team A": 2, "Team B": 4, "Team C": 0}
    members = browser().get(fed.teams["A"].get_absolute_url()).context["members"]
    assert ("A3", "Former member", 2) in [
        (m.wrestler.name, m.role, m.record.points) for m in members
    ]
    [fourth_man] = [one for one in honours_of(fed.season) if one.award == Award.FOURTH_MAN]
    assert fourth_man.ranking == [(fed["A3"], 6)]
    end_season_early(actor=fed.commissioner, season=fed.season, reason="Enough")
    award_cup(actor=fed.commissioner, season=fed.season)
    assert (fed["A3"].cups, fed["B3"].cups) == (1, 0)


def test_pairs_and_challenges_that_name_a_traded_wrestler_are_off(fed):
    for letter in "AC":
        pairs = [(fed[f"{letter}1"], fed[f"{letter}2"])]
        set_pairs(actor=fed.captain(letter), show=fed.week(2), team=fed.teams[letter], pairs=pairs)
    two = {"challenger": fed["C2"], "opponent": fed["B2"]}
    challenge = issue_challenge(actor=fed.captain("C"), show=fed.week(1), **two)
    answer_challenge(actor=fed.captain("B"), challenge=challenge, accept=True)
    fed.trade("A2", "B2")
    assert [str(pair) for pair in Pair.objects.all()] == ["C1 & C2"]
    assert state_of(challenge) == "withdrawn"
    assert subjects(fed.captain("C"))[0] == Says("challenge", "C2 vs. B2", "off")
    assert subjects(fed.captain("A"))[0] == Says("pair", "A1 & A2", "off")


def test_of_competing_offers_one_is_agreed_and_the_rest_lapse(fed):
    rival, trade = fed.offer("C2", "B2"), fed.agree("A2", "B2")
    with pytest.raises(Refusal, match=r"B2 .*another trade"):
        trades.answer_offer(actor=fed.captain("B"), trade=rival, accept=True)
    trades.approve_trade(actor=fed.commissioner, trade=trade)
    assert (state_of(rival), rival.reason) == ("lapsed", Says("B2", "isn't on", "Team B"))
    assert not any("C2" in subject for subject in subjects(fed["B2"].handler))


def release(fed):
    swap = {"leaving": fed["B2"], "joining": fed["X"]}
    replace_member(actor=fed.booker, team=fed.teams["B"], reason="Gone", **swap)


def promote(fed):
    replace_member(actor=fed.booker, team=fed.teams["B"], reason="Up", captain=fed["B2"])


def retire(fed):
    set_status(actor=fed.booker, wrestler=fed["B2"], status=Wrestler.Status.RETIRED, reason="Hurt")


def take_off(fed):
    fed["B2"].delete()
    roster_changed.send()


def end_early(fed):
    end_season_early(actor=fed.commissioner, season=fed.season, reason="Summer")


def miss_the_lock(fed):
    fed.show(4, "C1 v B1", until="announced")
    Show.objects.filter(week=4).update(sheet_deadline=from_now(minutes=-1))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (release, "B2 isn't on Team B"),
        (promote, "B2 is the captain"),
        (retire, "active"),
        (take_off, "taken off the roster"),
        (lambda fed: fed.show(4, "C1 v B1", until="locked"), "week 4 locked"),
        (end_early, "is over"),
        (miss_the_lock, "week 4 locked"),
    ],
)
def test_a_trade_overtaken_before_approval_is_refused_and_lapses(fed, change, cause):
    trade = fed.agree("A2", "B2")
    change(fed)
    with pytest.raises(Refusal, match=cause):
        trades.approve_trade(actor=fed.commissioner, trade=trade)
    assert state_of(trade) == "lapsed"
    assert cause in fed["A2"].handler.notices.first().body
    assert fed.squad("A") == "A1 A2 A3"


def test_trading_closes_at_the_deadline_though_the_lock_fails(fed, monkeypatch):
    trade = fed.agree("A2", "B2")
    monkeypatch.setattr("matches.shows.clock._to_lock", Show.objects.none())
    miss_the_lock(fed)
    with pytest.raises(Refusal, match="week 4 locked"):
        trades.approve_trade(actor=fed.commissioner, trade=trade)


def test_a_veto_needs_a_reason_and_marks_own_interest(fed):
    hand_over(actor=fed.booker, wrestler=fed["A3"], to=fed.commissioner, reason="Cover")
    trade = fed.agree("A2", "B2")
    with pytest.raises(Refusal, match="reason"):
        trades.veto_trade(actor=fed.commissioner, trade=trade, reason=" ")
    trades.veto_trade(actor=fed.commissioner, trade=trade, reason="Lopsided")
    entry = LogEntry.objects.first()
    assert (entry.reason, entry.own_interest) == ("Lopsided", True)
    with pytest.raises(Refusal, match="been vetoed already"):
        trades.approve_trade(actor=fed.commissioner, trade=trade)


@pytest.mark.parametrize("letter", "AB")
def test_either_captain_can_withdraw_an_agreed_trade(fed, letter):
    trade = fed.agree("A2", "B2")
    with pytest.raises(NotAllowed):
        trades.withdraw_trade(actor=fed.captain("C"), trade=trade)
    trades.withdraw_trade(actor=fed.captain(letter), trade=trade)
    assert state_of(trade) == "withdrawn"
    assert subjects(fed["B2"].handler)[0].startswith("Trade withdrawn")


def test_an_offer_is_private_until_it_is_agreed(fed):
    trade = fed.offer("A2", "B2")
    outsiders = [None, fed["A2"].handler, fed.captain("C"), fed.booker, fed.commissioner]

    def can_see(person):
        listed = ok(Api(person).get(f"seasons/{fed.season.pk}/trades/"))["count"]
        assert bool(listed) == (f"trade-{trade.pk}" in browser(person).get(fed.url).text)
        return bool(listed)

    assert can_see(fed.captain("B"))
    assert not any(map(can_see, outsiders))
    assert not LogEntry.objects.exists()
    assert not any("B2" in told for person in outsiders[1:] for told in subjects(person))
    trades.answer_offer(actor=fed.captain("B"), trade=trade, accept=True)
    assert all(map(can_see, outsiders))


def test_the_commissioner_answers_for_an_absent_captain_once_asked(fed):
    trade = fed.offer("A2", "B2")
    with pytest.raises(NotAllowed):
        trades.answer_offer(actor=fed.commissioner, trade=trade, accept=False)
    trades.refer_offer(actor=fed.captain("A"), trade=trade)
    assert Says("Team B", "yet to answer") in lines_of(browser(fed.commissioner).get("/").text)
    trades.answer_offer(actor=fed.commissioner, trade=trade, accept=False)
    assert LogEntry.objects.get().summary == Says("declined", "on behalf of Team B")
    assert not re.search(r"\b[AB]\d\b", LogEntry.objects.get().summary)


def test_an_offer_made_for_a_captain_is_logged_without_its_terms(fed):
    fed.offer("A2", "B2", by=fed.commissioner)
    assert LogEntry.objects.get().summary == Says("made", "offer", "on behalf of Team A")
    assert not re.search(r"A2|B2|Team B", LogEntry.objects.get().summary)
    assert subjects(fed.captain("A")) == [Says("offered", "A2 (Team A)", "B2 (Team B)")]


def test_an_offer_to_a_team_with_no_handler_goes_to_the_commissioner(fed):
    close_account(handler=fed.captain("B"))
    assert fed.offer("A2", "B2").is_referred


def test_a_handler_who_leads_both_teams_cannot_agree_with_themselves(fed):
    hand_over(actor=fed.booker, wrestler=fed["B1"], to=fed.captain("A"), reason="Cover")
    trade = fed.offer("A2", "B2")
    with pytest.raises(Refusal, match="You lead both teams"):
        trades.answer_offer(actor=fed.captain("A"), trade=trade, accept=True)
    trades.answer_offer(actor=fed.commissioner, trade=trade, accept=True)
    assert Says("a1", "both teams") in lines_of(browser().get(fed.url).text)


def test_turning_trades_off_holds_what_is_pending_and_keeps_the_history(fed):
    done, agreed, private = fed.trade("A2", "B2"), fed.agree("A3", "B3"), fed.offer("C2", "B3")
    fed.turn_on(has_trades=False, has_bids=False)
    roster_changed.send()
    page = browser(fed.captain("C")).get(fed.url).text
    assert [f"trade-{one.pk}" in page for one in (done, agreed, private)] == [True, True, False]
    with pytest.raises(Refusal, match="doesn't use"):
        trades.approve_trade(actor=fed.commissioner, trade=agreed)
    fed.turn_on("trades")
    trades.approve_trade(actor=fed.commissioner, trade=agreed)
    assert fed.squad("A") == "A1 B2 B3"


def test_a_rollover_freezes_a_trade_and_its_undoing_brings_it_back(fed):
    trade = fed.agree("A2", "B2")
    roll_over(actor=fed.commissioner, season=fed.season)
    season_changed.send(Season.objects.get(pk=fed.season.pk))
    with pytest.raises(Refusal, match="rolled over"):
        trades.approve_trade(actor=fed.commissioner, trade=trade)
    undo_rollover(actor=fed.commissioner, season=fed.season)
    trades.approve_trade(actor=fed.commissioner, trade=trade)
    assert state_of(trade) == "approved"


def test_a_traded_wrestler_keeps_their_pick_on_the_draft_board(fed):
    Membership.objects.filter(wrestler=fed["A2"]).update(pick=7)
    Draft.objects.create(season=fed.season, started_at=from_now(), finished_at=from_now())
    fed.trade("A2", "B2")
    board = browser().get(f"/seasons/{fed.season.pk}/draft/").text
    (row,) = (row for row in board.split("<li") if ">A2</a>" in row)
    assert "Pick </span>7" in row
    assert "Picked by Team A" in row
    assert Says("last pick", "A2", "Team A") in lines_of(board)
    (pick,) = browser().get(f"/api/v1/seasons/{fed.season.pk}/draft/").json()["picks"]
    assert (pick["number"], pick["team"]["name"], pick["wrestler"]["name"]) == (7, "Team A", "A2")


def test_a_captain_who_trades_away_a_bids_release_is_told_that_it_will_lose(fed):
    def seen_by(letter):
        captain = browser(fed.captain(letter))
        return captain.get("/").text + captain.get(fed.url).text

    fed.open_round()
    fed.bid("A", "X", 10, "A2")
    fed.bid("B", "X", 20, "B3")
    assert "as it stands" not in seen_by("A").lower()
    fed.trade("A2", "B2")
    assert Says("bid", "X", "as it stands") in lines_of(seen_by("A"))
    assert Says("A2", "left", "Team A") in lines_of(seen_by("A"))
    assert "as it stands" not in seen_by("B").lower()
