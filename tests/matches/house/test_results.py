"""Draws and disqualifications from the dice, wherever a result is shown."""

from dataclasses import replace

import pytest

from league.draft.placing import placing_of
from league.standings.table import team_table
from legion.engine.verification import Noted, read_reply, verify
from matches.results import rolling
from matches.results.models import Outcome
from matches.shows import actions as shows
from matches.shows.billing import cards_for
from matches.shows.card import set_card
from matches.stories.discord.wording import messages_for
from matches.stories.models.discord import Post
from matches.titles.actions import create_belt, crown, set_stakes
from matches.titles.histories import history_of
from tests.support.api import Api, ok
from tests.support.house import (
    EVERY_RING_RULE,
    NOTHING_BUT_FOULS,
    give_standing_orders,
    turn_heel,
)
from tests.support.leagues import roll_now
from tests.wording import Says


@pytest.fixture
def fix_the_dice(monkeypatch):
    """Has each match rolled from the first seed whose result is as wanted."""
    honest = rolling.roll

    def fix(is_wanted):
        def roll(bout):
            results = (honest(replace(bout, seed=str(seed))) for seed in range(2000))
            return next(filter(is_wanted, results))

        monkeypatch.setattr(rolling, "roll", roll)

    return fix


def finish(fed, show):
    roll_now(actor=fed.booker, show=show)
    shows.publish_show(actor=fed.booker, show=show)


def title_match(fed, booking):
    show = fed.show(1, booking, until="announced")
    belt = create_belt(actor=fed.booker, name="World Title", size=1)
    crown(actor=fed.booker, belt=belt, holders=[fed["A1"]], reason="The first")
    set_stakes(actor=fed.booker, match=show.matches.get(), belts=[belt])
    finish(fed, show)
    return show.matches.get(), history_of(belt)


def verdicts(match):
    return dict(match.outcomes.get().scores.values_list("entrant__name", "verdict"))


def test_a_draw_scores_as_one_and_changes_no_belt(fed, fix_the_dice):
    fed.turn_on("time_limits", time_limit=5, draw_points=dict.fromkeys(fed.season.draw_points, 1))
    fix_the_dice(lambda result: result.winner is None)
    match, history = title_match(fed, "A1 v B1")
    assert history.holders == [fed["A1"]]
    assert [(row.draws, row.points) for row in team_table(fed.season)] == [(1, 1), (1, 1)]
    result = ok(Api().get(f"matches/{match.pk}/"))["result"]
    assert (result["by"], result["winners"]) == ("draw", [])
    assert result["summary"] == Says("draw", "World Title", "retained")
    [message] = messages_for(Post(show=match.show, kind=Post.Kind.RESULTS))
    assert str(message).count("DREW") == 2


def test_in_a_drawn_elimination_the_eliminated_lose_and_partners_share(fed, fix_the_dice):
    fed.turn_on("time_limits", time_limit=30)
    fix_the_dice(lambda result: result.winner is None and [f.loser for f in result.falls] == ["A2"])
    line_ups = ("A1 v A2 v B1", "A1 A2 v B1 B2")
    show = fed.show(1, *(fed.booking(one, elimination=True) for one in line_ups))
    three_way, tag = show.matches.all()
    assert verdicts(three_way) == {"A1": "drawn", "A2": "lost", "B1": "drawn"}
    assert set(verdicts(tag).values()) == {"drawn"}
    said = [card.verdict for card in cards_for(show.matches.all(), fed.booker)]
    assert said == ["Time-limit draw between A1 and B1", "Time-limit draw"]


def test_a_drawn_survival_is_placed_by_hp_and_then_by_who_lasted(fed, fix_the_dice):
    fed.turn_on("time_limits")
    fix_the_dice(lambda result: result.winner is None and len(result.falls) == 1)
    show = fed.season.shows.create(week=0, kind="survival")
    booking = fed.booking("A1 v A2 v B1 v B2", elimination=True, time_limit=50)
    [match] = set_card(actor=fed.booker, show=show, bookings=[booking])
    shows.announce_show(actor=fed.booker, show=show)
    finish(fed, show)
    result = match.outcomes.get().transcript.result
    *standing, last = (wrestler.name for wrestler in placing_of(fed.season))
    assert last == result.falls[0].loser
    hp = [result.hp[name] for name in standing]
    assert (len(hp), hp) == (3, sorted(hp, reverse=True))


def test_a_disqualified_champion_loses_the_match_and_keeps_the_belt(fed, fix_the_dice):
    fed.turn_on("cards", "referees", **NOTHING_BUT_FOULS)
    turn_heel(fed["A1"])
    fix_the_dice(lambda result: result.by == "disqualification")
    match, history = title_match(fed, "A1 v B1")
    assert verdicts(match) == {"A1": "lost", "B1": "won"}
    assert history.holders == [fed["A1"]]
    assert ok(Api().get(f"matches/{match.pk}/"))["result"]["by"] == "disqualification"


@pytest.mark.parametrize(("out_by", "keeps_it"), [("disqualification", True), ("pinfall", False)])
def test_so_does_one_disqualified_before_the_last_fall(fed, fix_the_dice, out_by, keeps_it):
    fed.turn_on("cards", "referees", **NOTHING_BUT_FOULS)
    turn_heel(fed["A1"])
    fix_the_dice(
        lambda result: (
            (result.falls[0].loser, result.falls[0].by, result.by) == ("A1", out_by, "pinfall")
        )
    )
    _, history = title_match(fed, fed.booking("A1 v B1 v B2", elimination=True))
    assert (history.holders == [fed["A1"]]) is keeps_it


@pytest.mark.slow
def test_every_view_of_matches_under_every_rule(fed, client):
    fed.turn_on(*EVERY_RING_RULE, time_limit=25)
    turn_heel(fed["A1"], fed["B2"])
    give_standing_orders(fed["B1"], case="TURN>3")
    elimination = fed.booking("A1 v A2 v B1 v B2", elimination=True, is_feud=True)
    tornado = fed.booking("A1 A2 v B1 B2", "tornado", time_limit=0)
    card = ["A2 v B2", "A1 A2 v B1 B2", elimination, tornado, "A1 v B1"]
    played = [fed.show(1, *card)]
    fed.turn_on(**NOTHING_BUT_FOULS)
    played.append(fed.show(2, *card))
    outcomes = list(Outcome.objects.all())
    assert {"draw", "disqualification", "pinfall"} <= {outcome.by for outcome in outcomes}
    assert any(not any(e["kind"] == "MoveTried" for e in o.result["events"]) for o in outcomes)

    styles = ("bbcode", "markdown")
    addresses = ["/", "/shows/", "/matches/", "/feed.xml", "/standings/", "/standings/wrestlers/"]
    addresses += ["/standings/results.csv", f"/api/v1/seasons/{fed.season.pk}/standings/"]
    addresses += [f"/wrestlers/{fed['A1'].pk}/{rest}" for rest in ("", "matches/")]
    addresses += [f"/teams/{fed.teams['A'].pk}/"]
    for show in played:
        addresses += [f"/shows/{show.pk}/", *(f"/shows/{show.pk}/as/{one}/" for one in styles)]
        assert messages_for(Post(show=show, kind=Post.Kind.RESULTS))
    client.force_login(fed.booker)
    assert [one for one in addresses if client.get(one).status_code != 200] == []

    for outcome in outcomes:
        page, api = f"/matches/{outcome.match_id}/", f"/api/v1/matches/{outcome.match_id}/"
        for address in (page, f"{page}brief/", api, f"{api}brief/"):
            assert outcome.by in client.get(address).text
        for style in ("text", *styles):
            assert outcome.transcript.lines[-1].text[-5:] in client.get(f"{page}as/{style}/").text
        verified = verify(read_reply(client.get(f"{api}transcript/").content), Noted())
        assert verified.transcript.result == outcome.transcript.result
        has_arena_news = any(line.kind == "arena" for line in outcome.transcript.lines)
        assert ("What became of the arena" in client.get(f"{page}brief/").text) is has_arena_news
