"""The Lab, the odds and the balance report follow the rules in force, and count draws."""

import json
from dataclasses import replace

import pytest
from django.urls import reverse

from league.lab import asking
from league.lab.asking import find_balance_report, start_balance_report
from league.lab.cup_chances import forecast_of, outlook_of
from league.lab.expectations import wins_above_expectation
from league.lab.models import Expectation, MatchOdds, Run
from league.lab.opponents import public_sheets
from league.lab.quota import COMMISSIONERS_DAILY_WORK
from league.lab.studies import cup
from league.lab.studies.balance import plan
from league.lab.studies.balance.contests import Contest, roll_pairs
from league.lab.studies.search import SEARCH
from league.lab.studies.trials import Trial
from league.standings.table import team_table
from legion.engine.bout import Bout, Rules
from legion.engine.bout_json import wrestler_to_json
from legion.engine.house.corner import CardPreferences, Fouls, NamedList, Orders
from legion.engine.house.house_json import orders_to_json, preferences_to_json
from legion.engine.house.rules import CardRules, HouseRules
from legion.engine.match_types import MatchType
from legion.engine.moves import Move
from legion.engine.sheets.unfinished import format_entries
from matches.shows.actions import publish_show
from roster.seasons.house_rules import IN_THE_RING
from roster.signals import season_changed
from roster.wrestlers.models import Wrestler
from tests.league.lab.sweeping import fed_with_odds, few_matches, settle
from tests.support.bouts import wrestler
from tests.support.lab import finish
from tests.wording import Says, lines_of

__all__ = ["few_matches"]
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("few_matches")]


def give_orders(one, name):
    orders = Orders((NamedList(name, one.strategy_list[::-1]),), (f"case: HP<=30 use {name}",))
    Wrestler.objects.filter(pk=one.pk).update(
        stored_orders=orders_to_json(orders),
        stored_preferences=preferences_to_json(CardPreferences(Fouls.ALWAYS, (name,))),
    )


def test_a_try_out_has_my_orders_and_not_my_opponents(fed, client, monkeypatch):
    monkeypatch.setattr(asking, "MATCHES", 500)
    fed.turn_on("cards", "orders", "time_limits", time_limit=20)
    give_orders(fed["A1"], "My Plan")
    give_orders(fed["B1"], "Their Secret")
    client.force_login(fed["A1"].handler)
    asked = client.post(reverse("lab-corner", args=[fed["A1"].pk]), {"against": fed["B1"].pk})
    run = finish(Run.objects.get())
    assert run.inputs["builds"][0]["orders"]["cases"] == ["case: HP<=30 use My Plan"]
    assert run.inputs["builds"][0]["cards"]["spare"] == ["My Plan"]
    assert "Their Secret" not in json.dumps(run.inputs)
    page = client.get(asked.url)
    [column] = page.context["columns"]
    endings = {bar.label: bar.value for bar in column["endings"].bars}
    assert endings["A time-limit draw"] > 0.3
    assert sum(endings.values()) == pytest.approx(1)
    assert Says("strategy cards", "conditional orders", "20 turns") in lines_of(page.text)


def test_changed_moves_carry_the_other_lists_with_them(fed, client):
    fed.turn_on("orders")
    give_orders(fed["A1"], "My Plan")
    mine, new = fed["A1"], Move("Brand New", 2)
    client.force_login(mine.handler)
    typed = {"strength": 5, "speed": 5, "agility": 4}
    typed["strategy_text"] = format_entries([new, *mine.strategy_list[1:]])
    assert client.post(reverse("lab-what-if", args=[mine.pk]), typed).status_code == 302
    [other] = Run.objects.get().inputs["builds"][0]["orders"]["lists"]
    assert other["strategy"][-1] == {"name": "Brand New", "level": 2}


def test_opponents_have_the_orders_of_their_last_published_match_and_no_later_ones(fed):
    fed.turn_on("orders", "cards")
    give_orders(fed["A1"], "Old")
    show = fed.show(1, "A1 v B1", until="rolled")
    assert public_sheets(fed.season)[fed["A1"].pk].corner.orders == Orders()
    publish_show(actor=fed.booker, show=show)
    give_orders(fed["A1"], "New")
    corner = public_sheets(fed.season)[fed["A1"].pk].corner
    assert (corner.orders.lists[0].name, corner.cards.spare) == ("Old", ("Old",))
    fed.turn_on(has_orders=False, has_cards=False)
    assert "Old" not in repr(public_sheets(fed.season))


def test_the_odds_follow_the_card_and_show_the_draw(client):
    fed = fed_with_odds()
    give_orders(fed["A1"], "Secret")
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    settle()
    assert "A draw" not in client.get(show.get_absolute_url()).text
    fed.turn_on("cards", "orders", "time_limits", time_limit=20)
    season_changed.send(fed.season)
    settle()
    opener, main_event = MatchOdds.objects.order_by("match__position")
    assert main_event.inputs["bout"]["rules"]["cards"]["billing"] == "main-event"
    assert "Secret" not in json.dumps(opener.inputs)
    assert sum(opener.wins) + opener.draws == 100
    assert f"A draw: <strong>{opener.draws}%" in client.get(show.get_absolute_url()).text


def test_a_match_that_is_always_drawn_expects_no_wins_and_pays_draw_points():
    fed = fed_with_odds(teams=3, weeks=["challenge"] * 2)
    Wrestler.objects.update(hp=250)
    fed.turn_on("time_limits", time_limit=5)
    fed.show(1, "A1 v C1")
    fed.show(2, "A1 v B1", "B2 v C2", until="announced")
    settle()
    assert set(Expectation.objects.values_list("chance", flat=True)) == {0}
    assert wins_above_expectation(fed.season) == {fed["A1"].pk: 0, fed["C1"].pk: 0}
    # Each team ends with two draws.
    forecast = forecast_of(fed.season, team_table(fed.season))
    assert [one.chance for one in forecast.chances] == pytest.approx([1 / 3] * 3)


def test_a_side_that_was_eliminated_gets_no_points_for_a_draw():
    fed = fed_with_odds(teams=3, weeks=["challenge"])
    Wrestler.objects.update(hp=250)
    Wrestler.objects.filter(name="C1").update(hp=1)
    fed.turn_on("time_limits", time_limit=20)
    fed.show(1, fed.booking("A1 v B1 v C1", elimination=True), until="announced")
    settle()
    odds, table = MatchOdds.objects.get(), team_table(fed.season)
    [(left, count)] = odds.partial_draws
    assert left == [0, 1]
    assert count > 50
    points = fed.season.draw_points["three-way"]
    assert [count, [[0, points], [1, points]]] in outlook_of(fed.season, table).booked[0]
    chances = {one.team.name: one.chance for one in forecast_of(fed.season, table).chances}
    assert chances["Team C"] == pytest.approx((odds.draws - count) / 300, abs=0.03)


def test_draws_in_an_unbooked_week_keep_a_leader_ahead():
    inputs = {
        "points": [1, 0],
        "booked": [],
        "unbooked": [{"width": 1, "points": 2, "draw_points": 1, "rounds": 1}],
        "squads": [[wrestler_to_json(wrestler("oph", hp=250))]] * 2,
        "check": "lowest",
    }
    assert cup.CUP_CHANCES.complete(inputs)["chances"][0] == pytest.approx(0.5, abs=0.03)
    assert cup.CUP_CHANCES.complete(inputs | {"house": {"time_limit": 5}})["chances"] == [1, 0]


def test_the_search_reorders_moves_of_one_level_where_their_names_matter(fed, monkeypatch):
    monkeypatch.setattr(asking, "SEARCH_MATCHES", 1_500)
    moves = [{"name": f"Move {number}", "level": 2} for number in range(15)]
    Wrestler.objects.filter(name="A1").update(strategy=moves)
    fed.turn_on("conditions")
    run = asking.search_lists(actor=fed["A1"].handler, wrestler=fed["A1"], against=fed["B1"])
    rounds, last_knockout = SEARCH.rounds(run.inputs), set()
    jobs = next(rounds)
    for _ in range(15):
        jobs = rounds.send([job.do() for job in jobs])
    for job in jobs:
        for one in job.arguments["slices"]:
            last_knockout.add(one["bout"]["sides"][0][0]["strategy"][0]["name"])
    assert len(last_knockout) > 5


def test_house_rules_are_charged_for_and_every_question_still_fits_the_allowance(fed, commissioner):
    bout = Bout(MatchType.SINGLES, ((wrestler("oph"),), (wrestler("citizen"),)))
    with_cards = replace(bout, rules=Rules(house=HouseRules(CardRules())))
    assert Trial(with_cards, "", 100).work > 2 * Trial(bout, "", 100).work
    fed.turn_on(*(rule.value for rule in IN_THE_RING), starting_hp=250, hp_cap=250)
    Wrestler.objects.update(hp=250)
    run = asking.search_lists(actor=fed["A1"].handler, wrestler=fed["A1"], against=None)
    assert run.work <= 1.01 * asking.MOST_WORK
    assert start_balance_report(actor=commissioner, season=fed.season).work < (
        COMMISSIONERS_DAILY_WORK
    )


def test_a_draw_is_half_a_win_in_the_balance_report():
    contest = Contest([[5, 5, 4]] * 2, 250, "lowest", {}, 10, house={"time_limit": 5})
    arguments = {"contest": vars(contest), "name": "drawn", "start": 0, "stop": 1}
    assert roll_pairs(arguments) == {"wins": [5, 5]}


def test_the_balance_report_has_a_section_on_the_rules_that_are_on(
    fed, client, commissioner, monkeypatch
):
    monkeypatch.setattr(plan, "STARTING_BUILDS", [(5, 5, 4), (8, 3, 3)])
    client.force_login(commissioner)
    address = reverse("balance", args=[fed.season.pk])
    finish(start_balance_report(actor=commissioner, season=fed.season))
    assert 'id="house-rules"' not in client.get(address).text
    fed.turn_on("cards", "stamina")
    assert find_balance_report(fed.season) is None
    run = finish(start_balance_report(actor=commissioner, season=fed.season))
    assert run.inputs["house"].keys() == {"cards", "stamina"}
    page = client.get(address).text
    for words in ('id="house-rules"', "All together", "Stamina</h3>", "Steel Chair"):
        assert words in page
