"""Whole seasons with every house rule on, checked against a naive recount of the dice."""

from collections import Counter
from itertools import count

import pytest

from league.awards.cup import award_cup, book_playoff, cup_of
from league.awards.honours import confirm_season_awards
from league.booking.actions import book_week
from league.draft.lineups import Lineup, enter_teams
from league.pick_em.actions import make_picks, matches_to_pick
from league.seasons.rollover import roll_over
from league.seasons.weeks import lay_out_weeks
from league.votes.actions import close_every_vote
from legion.core.refusals import Refusal
from legion.engine.house.deck import STARTER_DECK
from legion.engine.house.house_json import deck_to_json
from legion.ops.backups.archive import Backup
from legion.ops.backups.download import download_backup
from legion.ops.backups.restoring import restore
from matches.results.corrections import enter_ruling, enter_written_result, void_match
from matches.results.models import Outcome
from matches.shows import actions as shows
from matches.shows.card import add_match, set_card
from matches.shows.models import Entrant, Match
from matches.titles.actions import create_belt, crown, set_stakes
from roster.seasons.house_rules import HouseRule
from roster.wrestlers.models import Wrestler
from tests.backups.files import verifies
from tests.league.fans import vote
from tests.league.knockouts.playing import start
from tests.league.market.bazaar import browser, from_now
from tests.league.together.full_house import FullHouse, addresses_about, pages_at, sweep
from tests.matches.standing_orders.orders import give_orders
from tests.support.api import Api, ok
from tests.support.house import NOTHING_BUT_FOULS, SUCKER_PUNCH
from tests.support.leagues import roll_now, work_the_queue
from tests.wording import Says

WEEKS = ["challenge", "synergy", "roulette", "challenge", "zenith"]
ROUGH = NOTHING_BUT_FOULS | {"deck": deck_to_json([*STARTER_DECK, SUCKER_PUNCH])}
WIN_POINTS = {"singles": 2, "tag": 2, "tornado": 2, "three-way": 3, "four-way": 4, "zenith": 3}


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    numbers = count()
    monkeypatch.setattr("matches.shows.sealing.fresh_secret", lambda: f"{next(numbers):064x}")


class Tour(FullHouse):
    """It notes who was on which team as each week locked. X's handler backs every first side."""

    def __init__(self, commissioner, **settings):
        super().__init__(commissioner, **settings)
        lay_out_weeks(self.season)
        self.team_in = {}

    def announce(self, week):
        show = self.week(week)
        book_week(show=show, seed=str(week), **self.staff)
        shows.announce_show(show=show, **self.staff)
        picks = {match.pk: match.sides()[0][0].wrestler_id for match in matches_to_pick(show)}
        make_picks(actor=self["X"].handler, show=show, picks=picks)
        return show

    def roll(self, show):
        loans = Entrant.objects.filter(match__show=show, on_loan=True)
        places = self.season.memberships.current()
        self.team_in[show.week] = {
            **dict(loans.values_list("name", "team__name")),
            **dict(places.values_list("wrestler__name", "team__name")),
        }
        roll_now(show=show, **self.staff)
        for match in show.matches.filter(is_written=True):
            enter_written_result(match=match, winning_sides=[0], **self.staff)

    def publish(self, show):
        shows.publish_show(show=show, **self.staff)
        sweep()

    def play(self, show):
        self.roll(show)
        self.publish(show)

    def read(self, path):
        return ok(Api().get(f"seasons/{self.season.pk}/{path}/"))


def by_the_dice(match):
    """How it ended, and the names of those who won and of those who drew."""
    outcome, sides = match.outcomes.live().get(), match.sides()
    if match.is_written:
        return "decision", [sides[0][0].name], []
    result = outcome.transcript.result
    won, drew = (
        [one.name for side in numbers for one in sides[side]]
        for numbers in (result.winning_sides, result.drawn_sides)
    )
    return result.by, won, drew


def assert_the_tables_agree_with_the_dice(fed):
    teams, wrestlers, wins, picks, endings = (Counter() for _ in range(5))
    for match in Match.objects.filter(show__season=fed.season, is_exhibition=False):
        by, won, drew = by_the_dice(match)
        endings[by] += 1
        assert ok(Api().get(f"matches/{match.pk}/"))["result"]["by"] == by
        scored = dict.fromkeys(won, WIN_POINTS[match.type]) | dict.fromkeys(drew, 1)
        for name, points in scored.items():
            wrestlers[name] += points
            teams[fed.team_in[match.show.week].get(name)] += points
        wins.update(won)
        picks[match.show.week] += match.sides()[0][0].name in won
    assert {"draw", "disqualification", "pinfall"} <= endings.keys()

    table = fed.read("standings")
    assert {row["name"]: row["points"] for row in table["teams"]} == dict(teams)
    points = {row["name"]: row["points"] for row in table["wrestlers"]}
    assert +Counter(points) == wrestlers
    (player,) = fed.read("pick-em")["players"]
    assert {week["week"]: week["points"] for week in player["weeks"]} == dict(picks)
    assert player["points"] == sum(sorted(picks.values())[-4:])
    (record,) = (one for one in fed.read("records") if one["key"] == "most-wins-in-a-season")
    assert record["marks"][0]["figure"] == max(wins.values())
    assert all(mark["figure"] == wins[mark["wrestler"]["name"]] for mark in record["marks"])


def test_a_season_from_the_first_bell_into_the_next(commissioner, client):
    fed = Tour(commissioner, weeks=WEEKS, time_limit=30, **ROUGH)
    boss = {"actor": commissioner, "season": fed.season}
    cup = start(fed, "A2 B2 B3 C2")
    give_orders(fed["A1"], "case: TURN>3 use Desperation")
    belt = create_belt(name="The Tin Belt", size=1, **fed.staff)
    crown(belt=belt, holders=[fed["B1"]], reason="The first", **fed.staff)

    first = fed.announce(1)
    fed.roll(first)
    fed.trade("A2", "B2")
    fed.publish(first)
    vote(fed, "week-1", A1="C1", B1="C1", C1="A1")

    second = fed.announce(2)
    fed.open_round()
    fed.bid("A", "X", 10, release="B2")
    fed.bid("C", "X", 9, release="C3")
    fed.bid("C", "Y", 100, release="C3")
    fed.settle()
    assert [fed.squad(letter) for letter in "ABC"] == ["A1 A3 X", "A2 B1 B3", "C1 C2 Y"]
    fed.play(second)

    for match in first.matches.filter(is_exhibition=False):
        void_match(match=match, reason="The wrong list", roll_again=True, **fed.staff)
    work_the_queue(first)
    holder = "B1"
    for week in (3, 4, 5):
        show = fed.announce(week)
        challenger = "C1" if holder == "B1" else "B1"
        defence = fed.booking(f"{holder} v {challenger}", is_exhibition=True)
        title_match = add_match(show=show, booking=defence, **fed.staff)
        set_stakes(match=title_match, belts=[belt], **fed.staff)
        fed.play(show)
        by, won, _ = by_the_dice(title_match)
        holder = won[0] if by in ("pinfall", "submission") else holder
    assert_the_tables_agree_with_the_dice(fed)

    vote(fed, "mvp", A1="Y")
    close_every_vote(**boss)
    confirm_season_awards(**boss)
    award_cup(**boss)
    leader = fed.read("standings")["teams"][0]["name"]
    assert fed["C1"].ledger.filter(kind="weekly").count() == 1
    following = roll_over(also_returning=Wrestler.objects.all(), **boss)
    sweep()

    _, honours = ok(Api().get("hall-of-fame/"))
    holders = {
        one["name"]: [wrestler["name"] for wrestler in one["holders"]]
        for kind in ("awards", "cups", "titles")
        for one in honours[kind]
    }
    final = Match.objects.get(cup_tie=f"{cup}: Final")
    assert (holders["MVP"], holders["The Tin Belt"]) == (["Y"], [holder])
    assert holders[cup.name] == by_the_dice(final)[1]
    assert [one["name"] for one in honours["dunn_cup_winners"]] == fed.squad(leader[-1]).split()
    assert all(rule.is_on(following) for rule in HouseRule)
    assert_the_tables_agree_with_the_dice(fed)
    pages_at(browser(fed["A1"].handler), addresses_about(fed, [], [fed["A1"]]))

    fed.season = following
    lineups = [Lineup("", fed[f"{one}1"], [fed[f"{one}2"], fed[f"{one}3"]]) for one in "ABC"]
    enter_teams(actor=commissioner, season=following, lineups=lineups)
    fed.teams = dict(zip("ABC", following.teams.all(), strict=True))
    fed.open_round()
    fed.bid("C", "X", 100, release="C3")
    fed.settle()
    assert fed.squad("C") == "C1 C2 X"
    fed.play(fed.announce(1))
    assert all(verifies(client, roll) for roll in Outcome.objects.filter(kind="roll"))


def test_a_drawn_playoff_decides_nothing_and_is_played_again(commissioner):
    fed = Tour(commissioner, weeks=["challenge"])
    boss = {"actor": commissioner, "season": fed.season}
    week = fed.show(1, "A1 v B1", until="locked")
    enter_ruling(match=week.matches.get(), by="draw", reason="Both counted out", **fed.staff)
    fed.publish(week)
    playoff = book_playoff(**boss)
    set_card(show=playoff, bookings=[fed.booking("A1 v B1", time_limit=5)], **fed.staff)
    shows.announce_show(show=playoff, **fed.staff)
    fed.play(playoff)
    assert by_the_dice(playoff.matches.get())[0] == "draw"
    with pytest.raises(Refusal, match="share first place"):
        award_cup(**boss)

    replay = book_playoff(**boss)
    shows.announce_show(show=replay, **fed.staff)
    fed.play(replay)
    award_cup(**boss)
    letter = by_the_dice(replay.matches.get())[1][0][0]
    assert [one.name for one in cup_of(fed.season).holding.holders] == fed.squad(letter).split()
    assert [row["points"] for row in fed.read("standings")["teams"]] == [1, 1, 0]


@pytest.mark.slow
def test_a_restored_download_opens_and_goes_on(
    transactional_db, commissioner, client, settings, tmp_path
):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "media"
    fed = Tour(commissioner, weeks=WEEKS, **ROUGH)
    start(fed, "A2 B2 B3 C2")
    give_orders(fed["A1"])
    fed.play(fed.announce(1))
    vote(fed, "week-1", A1="C1")
    fed.roll(fed.announce(2))
    fed.announce(3)
    agreed = fed.agree("A2", "B2")
    fed.offer("A3", "C3")
    fed.open_round()
    fed.bid("A", "X", 10, release="A3")

    fed.season.votes.update(closes_at=from_now(hours=1))

    with download_backup(actor=commissioner) as file:
        restore(Backup(file), discard=True)
    sweep()
    pages_at(browser(fed["A1"].handler), addresses_about(fed, [fed.week(3)], [fed["A1"]]))
    told = fed["A1"].handler.notices.get(subject__contains="restored").body
    assert told == Says("card preferences", "conditional orders", "orders in advance")

    assert fed.season.votes.get().closes_at > from_now(days=2)
    assert list(fed.season.trades.all()) == [agreed]
    ok(Api(commissioner).post(f"trades/{agreed.pk}/approve/"))
    fed.open_round()
    fed.bid("A", "X", 100, release="A3")
    fed.settle()
    assert fed.squad("A") == "A1 B2 X"
    vote(fed, "week-1", A1="B1")
    ok(Api(fed.booker).post(f"seasons/{fed.season.pk}/votes/week-1/close/"))
    assert fed["B1"].hp == 63
    for week in (2, 3):
        fed.play(fed.week(week))
    (player,) = fed.read("pick-em")["players"]
    assert [week["week"] for week in player["weeks"]] == [1, 2]
    assert all(verifies(client, roll) for roll in Outcome.objects.rolls())
