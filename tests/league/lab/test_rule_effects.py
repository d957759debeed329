import re
from dataclasses import replace
from html import unescape

import pytest
from django.template import Context, Template
from django.urls import reverse

from league.lab import rule_effects
from league.lab.models import Run
from league.lab.rule_effects import effect_of, worth_of
from league.lab.studies.house import card_worth, survey
from league.lab.studies.house.effects import effect_between
from league.lab.studies.trials import Summary
from league.lab.tasks import take_step
from legion.engine.house.deck import STARTER_DECK, Card, Effect, When
from roster.seasons.house_rules import IN_THE_RING, HouseRule
from tests.support.lab import finish_all
from tests.wording import Says


@pytest.fixture(autouse=True)
def few_matches(monkeypatch):
    monkeypatch.setattr(survey, "MATCHES", 72)
    monkeypatch.setattr(survey, "ORDER_MATCHES", 100)
    monkeypatch.setattr(card_worth, "MATCHES", 300)


def shown(tag, **context):
    return Template("{% load rule_effects %}{% " + tag + " %}").render(Context(context))


def estimate(season, rule):
    effect_of(season, rule)
    finish_all()
    return effect_of(season, rule).answer


def test_an_estimate_shows_progress_and_then_replaces_itself(fed, client, commissioner):
    fed.season.time_limit = 10
    fed.season.save()
    waiting = shown("rule_effect season rule", season=fed.season, rule=HouseRule.TIME_LIMITS)
    assert "Rolling trial matches: 0%" in waiting
    assert "See if it has finished" in waiting
    finish_all()
    client.force_login(commissioner)
    ready = client.get(unescape(re.search(r'hx-get="(.*?)"', waiting)[1])).text
    assert "hx-get" not in ready
    assert re.search(r"\d\d% shorter.* \d\d\.\d% .*draw", ready)


@pytest.mark.slow
def test_every_rule_has_an_estimate_and_they_share_one_baseline(fed):
    assert all(estimate(fed.season, rule).words for rule in IN_THE_RING)
    # The standard rules, five rules alone, referees with cards, and a conditional order.
    assert Run.objects.count() == 8


def test_turning_a_rule_on_leaves_its_estimate_as_it_was(fed):
    before = estimate(fed.season, HouseRule.STAMINA)
    fed.turn_on("stamina", "orders")
    assert effect_of(fed.season, HouseRule.STAMINA).answer == before
    assert Run.objects.count() == 2


def test_only_changes_beyond_the_noise_are_put_into_words():
    def surveyed(wins):
        groups = {"even": 1000, "favourite": 1400} | wins
        return {
            name: Summary((won, 2000 - won), (0, 0), (0, 0), {20: 1000, 30: 1000}).to_json()
            for name, won in groups.items()
        }

    before = surveyed({"level 1": 1000, "level 2": 1000, "level 5": 1200})
    after = surveyed({"favourite": 1200, "level 1": 1100, "level 2": 1020, "level 5": 1000})
    assert effect_between(before, after).words == Says(
        "favourite's", "shrinks", 10, "gain", "level 1", "+5", "lose", "level 5", "−10"
    )
    assert effect_between(before, before).words == Says("nothing", "noise")


def test_a_rule_of_the_office_has_no_estimate(fed):
    assert not shown("rule_effect season rule", season=fed.season, rule=HouseRule.TRADES).strip()
    assert not Run.objects.exists()


def test_a_card_past_sixty_forty_is_flagged(fed):
    fed.season.starting_hp = 10
    strong = Card("Anvil", When.BEFORE_THE_BELL, Effect.DAMAGE, 12)
    worth_of(fed.season, strong)
    finish_all()
    assert "Past 60–40" in shown("card_worth season card", season=fed.season, card=strong)


def test_a_tag_card_is_tried_in_tag_matches_alone_and_renamed_for_nothing(fed):
    hot_tag = STARTER_DECK[0]
    worth_of(fed.season, hot_tag)
    finish_all()
    renamed = replace(hot_tag, name="Warm Tag", copies=5)
    words = shown("card_worth season card", season=fed.season, card=renamed)
    assert "of tag matches." in words
    assert "singles" not in words
    assert "Past" not in words


def test_a_card_that_has_left_the_deck_stops_waiting(fed, client, commissioner):
    client.force_login(commissioner)
    reply = client.get(reverse("rule-estimate", args=[fed.season.pk]), {"card": "Gone"})
    assert (reply.status_code, reply.text.strip()) == (200, "")


def test_only_so_many_estimates_run_at_once(fed, monkeypatch):
    monkeypatch.setattr(rule_effects, "MOST_RUNNING", 2)
    for card in STARTER_DECK[:4]:
        assert worth_of(fed.season, card).answer is None
    assert Run.objects.count() == 2


def test_the_first_answer_does_not_wait_for_the_rest(fed):
    for card in STARTER_DECK[2:6]:
        worth_of(fed.season, card)
    while not Run.objects.filter(state="done").exists():
        take_step()
    assert Run.objects.running().filter(work_done=0).count() == 3
