"""From the season and the card into the bout."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from legion.core.refusals import NotAllowed, Refusal
from legion.engine.bout_json import rules_to_json, wrestler_to_json
from matches.results.corrections import enter_ruling, void_match
from matches.results.published_sheets import last_published_sheets
from matches.shows import actions as shows
from matches.shows.card import add_match, move_match, set_card
from matches.shows.house_rules import rules_for, terms_of, try_out_rules
from matches.shows.line_ups import substitute
from matches.shows.models import Match
from matches.shows.schedule import add_special
from matches.shows.sealing import renew_secrets
from matches.titles.actions import create_belt, crown, set_stakes
from tests.support.api import Api, ok
from tests.support.house import (
    EVERY_RING_RULE,
    SECRET_LIST,
    SECRET_SPARE,
    give_standing_orders,
    turn_heel,
)
from tests.support.leagues import roll_now, work_the_queue


def rules_of(show):
    return [match.bout["rules"] for match in show.matches.all()]


def put_up_a_belt(fed, match, holder):
    belt = create_belt(actor=fed.booker, name="World Title", size=1)
    crown(actor=fed.booker, belt=belt, holders=[fed[holder]], reason="The first")
    set_stakes(actor=fed.booker, match=match, belts=[belt])


def test_with_every_rule_off_a_bout_has_no_trace_of_them(fed, client):
    give_standing_orders(fed["A1"])
    turn_heel(fed["A1"])
    booking = fed.booking("A1 v B1", billing="opener", is_feud=True, time_limit=9)
    show = fed.show(1, booking, until="locked")
    match = show.matches.get()
    sides = [[wrestler_to_json(fed[name].sheet())] for name in ("A1", "B1")]
    rules = {"check": "lowest", "version": 1}
    assert match.bout == {"type": "singles", "elimination": False, "rules": rules, "sides": sides}
    assert set(sides[0][0]) == {"name", "hp", "str", "spd", "agy", "finisher", "strategy"}
    roll_now(actor=fed.booker, show=show)
    shows.publish_show(actor=fed.booker, show=show)
    for address in (show.get_absolute_url(), match.get_absolute_url(), "/exhibition/"):
        assert "house rules" not in client.get(address).text.lower()
    assert not {"house_rules", "cup_tie"} & ok(Api().get(f"matches/{match.pk}/")).keys()
    assert "trying_out" not in ok(Api().get(f"shows/{show.pk}/"))
    assert "arena_moments" not in ok(Api(fed.booker).get(f"matches/{match.pk}/brief/"))


def test_billing_follows_the_card_a_title_or_the_booker(fed):
    fed.turn_on("cards")
    chosen = fed.booking("A1 v B2", billing="main-event")
    show = fed.show(1, "A1 v B1", "A2 v B2", "A2 v B1", chosen, "A1 v B1", until="announced")
    put_up_a_belt(fed, show.matches.all()[2], "B1")
    promised = [rules_to_json(rules_for(match)) for match in show.matches.all()]
    shows.lock_show(actor=fed.booker, show=show)
    assert rules_of(show) == promised
    billings = [rules["cards"]["billing"] for rules in promised]
    assert billings == ["opener", "mid-card", "special-event", "main-event", "main-event"]
    sheets = [sheet for match in show.matches.all() for [sheet] in match.bout["sides"]]
    assert [n for n, sheet in enumerate(sheets) if sheet.get("defending")] == [5]


def test_a_time_limit_is_the_seasons_in_proportion_or_the_bookers_or_none(fed):
    fed.turn_on("time_limits", time_limit=30)
    own, none = (fed.booking("A1 v B1", time_limit=n) for n in (12, Match.NO_TIME_LIMIT))
    show = fed.show(1, "A1 v B1", "A1 A2 v B1 B2", own, none, "A2 v B2", until="announced")
    show.matches.filter(position=5).update(cup_tie="Iron Cup: final")
    shows.lock_show(actor=fed.booker, show=show)
    assert [rules.get("time_limit") for rules in rules_of(show)] == [30, 60, 12, None, None]


@pytest.mark.parametrize("kind", ["survival", "playoff"])
def test_a_show_that_needs_a_winner_has_no_limit_of_the_seasons(fed, kind):
    fed.turn_on("time_limits")
    show = fed.season.shows.create(kind=kind)
    match = add_match(actor=fed.booker, show=show, booking=fed.booking("A1 v B1"))
    assert rules_for(match).house.time_limit is None


def test_nothing_after_the_lock_changes_the_rules(fed):
    fed.turn_on(*EVERY_RING_RULE)
    give_standing_orders(fed.sign("Sub"))
    show = fed.show(1, "A2 v B2", "A1 v B1 v A2", until="locked")
    match, staff = show.matches.last(), {"actor": fed.booker, "reason": "Because"}
    locked, terms = match.bout["rules"], terms_of([match])
    fed.turn_on(**{f"has_{rule}": False for rule in EVERY_RING_RULE})
    move_match(actor=fed.booker, match=match, position=1)
    substitute(match=match, outgoing=fed["A1"], incoming=fed["Sub"], **staff)
    enter_ruling(match=match, by="forfeit", against=2, **staff)
    renew_secrets()
    roll_now(actor=fed.booker, show=show)
    void_match(match=match, roll_again=True, **staff)
    work_the_queue(show)
    rolls = [outcome.bout for outcome in match.outcomes.all()]
    assert [bout["rules"] for bout in rolls] == [locked, locked]
    assert rolls[1]["sides"][0][0]["orders"]["lists"][0]["name"] == SECRET_LIST
    assert terms_of(Match.objects.filter(pk=match.pk)) == terms


def test_locking_again_takes_the_rules_afresh(fed):
    fed.turn_on("stamina")
    show = fed.show(1, "A1 v B1", until="locked")
    shows.unlock_show(actor=fed.booker, show=show, reason="Second thoughts")
    fed.turn_on(has_stamina=False)
    shows.lock_show(actor=fed.booker, show=show)
    assert rules_of(show) == [{"check": "lowest", "version": 1}]
    assert terms_of(show.matches.all()) == {}


def test_an_extra_show_tries_rules_out(fed, client):
    fed.turn_on("arena")
    show = add_special(actor=fed.booker, season=fed.season, title="Brawl")
    client.force_login(fed.booker)
    assert f"/shows/{show.pk}/rules/" in client.get(show.get_absolute_url()).text
    client.post(f"/shows/{show.pk}/rules/", {"rules": ["stamina", "cards"]})
    assert ok(Api().get(f"shows/{show.pk}/"))["trying_out"] == ["cards", "stamina"]
    reply = Api(fed.booker).put(f"shows/{show.pk}/rules/", {"rules": ["stamina"]})
    assert ok(reply)["trying_out"] == ["stamina"]
    with pytest.raises(NotAllowed):
        try_out_rules(actor=fed["A1"].handler, show=show, rules=[])
    with pytest.raises(Refusal, match="in the ring"):
        try_out_rules(actor=fed.booker, show=show, rules=["trades"])
    with pytest.raises(Refusal, match="Only an extra show"):
        try_out_rules(actor=fed.booker, show=fed.week(1), rules=["cards"])
    [match] = set_card(actor=fed.booker, show=show, bookings=[fed.booking("A1 v B1")])
    shows.announce_show(actor=fed.booker, show=show)
    shows.lock_show(actor=fed.booker, show=show)
    assert match.is_exhibition
    assert rules_of(show) == [{"check": "lowest", "version": 1, "stamina": True, "arena": True}]
    with pytest.raises(Refusal, match="rules are fixed"):
        try_out_rules(actor=fed.booker, show=show, rules=[])


def test_orders_and_preferences_are_secret_until_the_roll_is_published(fed, client):
    fed.turn_on(*EVERY_RING_RULE)
    give_standing_orders(fed["A1"])
    show = fed.show(1, "A1 v B1", until="rolled")
    pk = show.matches.get().pk
    addresses = [f"/shows/{show.pk}/", "/exhibition/", f"/api/v1/matches/{pk}/brief/"]
    addresses += [f"/matches/{pk}/{rest}" for rest in ("", "brief/", "as/text/")]
    addresses += [f"/api/v1/matches/{pk}/{rest}" for rest in ("", "transcript/")]

    def secrets_read_by(person):
        client.force_login(person)
        replies = [client.get(address) for address in addresses]
        assert {reply.status_code for reply in replies} == {200}
        return {s for s in (SECRET_LIST, SECRET_SPARE) for reply in replies if s in reply.text}

    assert secrets_read_by(fed.booker) == secrets_read_by(fed["B1"].handler) == set()
    assert last_published_sheets() == {}
    shows.publish_show(actor=fed.booker, show=show)
    assert secrets_read_by(fed["B1"].handler) == {SECRET_LIST, SECRET_SPARE}


def test_a_published_sheet_defends_no_title(fed):
    fed.turn_on("cards")
    show = fed.show(1, "A1 v B1", until="announced")
    put_up_a_belt(fed, show.matches.get(), "A1")
    roll_now(actor=fed.booker, show=show)
    shows.publish_show(actor=fed.booker, show=show)
    assert '"defending": true' in json.dumps(show.matches.get().bout)
    assert not last_published_sheets()[fed["A1"].pk].corner.defending


def test_billing_a_card_takes_the_same_queries_however_long_it_is(fed):
    fed.turn_on(*EVERY_RING_RULE)

    def queries(week, matches):
        show = fed.show(week, *["A1 v B1"] * matches, until="announced")
        with CaptureQueriesContext(connection) as made:
            assert len(terms_of(Match.objects.filter(show=show).select_related("show"))) == matches
        return len(made)

    assert queries(1, 2) == queries(2, 8)
