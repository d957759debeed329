"""Schemathesis against every operation, as each kind of caller, on a league with real ids."""

import os
import re
from collections import defaultdict
from itertools import cycle

import pytest
import schemathesis
from django.apps import apps
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from league.booking.orders import issue_challenge
from league.market.actions.rounds import open_round, suggested_deadline
from league.market.actions.trades import answer_offer, offer_trade
from league.votes.models import Vote
from legion.engine.progression import Award
from roster.applications.actions import save_application
from roster.seasons.house_rules import HouseRule
from tests.league.knockouts.playing import start
from tests.league.test_queries import League
from tests.support.api import token_of

pytestmark = pytest.mark.slow

# For each operation, this many requests that keep to the schema and this many that break it.
CASES = int(os.environ.get("LEGION_FUZZ_CASES", "4"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# The model that an id names, by the word before it in an address, or by its key in a body.
MODELS = {
    "roster.Application": "applications",
    "roster.Handler": "co_writer co_writers writers authors on_behalf_of",
    "roster.LedgerEntry": "awards",
    "roster.Season": "seasons season",
    "roster.Team": "teams team pairs",
    "roster.Wrestler": "wrestlers wrestler words absences entries sides characters winners "
    "outgoing incoming challenger opponent starter partner bids giving getting release "
    "entrants advance-lists speaker members ropes",
    "matches.Show": "shows show",
    "matches.Match": "matches match",
    "matches.Belt": "titles",
    "matches.Stable": "stables",
    "stories.Feud": "feuds",
    "stories.Piece": "pieces drafts",
    "league.Challenge": "challenges",
    "league.Trade": "trades",
    "league.BidRound": "bid-rounds",
    "league.Knockout": "knockouts",
}


@pytest.fixture
def schema(db):
    # As Django's own test client does, so that the test's transaction outlives a request.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", WSGIHandler())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def real_ids():
    ids = {"votes": ["week-1"], "ties": [1]}
    for label, words in MODELS.items():
        rows = list(apps.get_model(label).objects.order_by("pk").values_list("pk", flat=True))
        assert rows, label
        ids |= dict.fromkeys(words.split(), rows)
    return ids


def with_real_ids(value, ids, key=None):
    if isinstance(value, dict):
        return {name: with_real_ids(inner, ids, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [with_real_ids(inner, ids, key) for inner in value]
    if key in ids and type(value) is int and value > 0:
        return ids[key][(value - 1) % len(ids[key])]
    return value


def drawn(strategy, count):
    cases = []

    @settings(max_examples=count, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(strategy)
    def draw(case):
        cases.append(case)

    draw()
    return cases


def requests_for(operation, ids):
    """The plainest requests go to every row; the rest go to each in turn."""
    places = re.findall(r"([\w-]+)/\{(\w+)\}", operation.path)
    rows = range(len(ids[places[0][0]]) if places else 1)
    examples = [drawn(one, 1)[0] for one in operation.get_strategies_from_examples()]
    keeping = drawn(operation.as_strategy(), CASES)
    has_input = operation.body or list(operation.query)
    negative = operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
    breaking = drawn(negative, CASES) if has_input else []
    for case in [*examples, *keeping]:
        case.body, case.query = with_real_ids(case.body, ids), with_real_ids(case.query, ids)
    plainest = [(case, row) for case in examples or keeping[:1] for row in rows]
    for case, row in [*plainest, *zip(keeping + breaking, cycle(rows))]:
        case.path_parameters = {
            name: ids[word][row if place == 0 else 0] for place, (word, name) in enumerate(places)
        }
        yield case


def open_the_market(league):
    fed, boss = league.fed, league.boss
    fed.turn_on(last_trade_week=len(fed.season.weeks))
    for giving, getting in (("A", "B"), ("B", "A")):
        terms = {"giving": [fed[f"{giving}2"]], "getting": [fed[f"{getting}2"]]}
        trade = offer_trade(actor=boss, team=fed.teams[giving], **terms)
    answer_offer(actor=boss, trade=trade, accept=True)
    open_round(actor=boss, season=fed.season, deadline=suggested_deadline(fed.season))


def test_no_request_makes_a_server_error_or_a_reply_outside_the_schema(schema):
    league = League(teams=2, size=2, free_agents=1, weeks=1, past_seasons=0)
    captain = league.star.handler
    save_application(actor=captain, application=None, fields={})
    rivals = {"challenger": league.star, "opponent": league.fed["B1"]}
    issue_challenge(actor=captain, show=league.draft, **rivals)
    league.fed.turn_on(*HouseRule)
    start(league.fed)
    Vote.objects.create(season=league.fed.season, award=Award.WEEKLY, show=league.fed.week(1))
    open_the_market(league)
    callers = {
        "reader": {},
        "handler": {"Authorization": f"Bearer {token_of(captain)}"},
        "commissioner": {"Authorization": f"Bearer {token_of(league.boss)}"},
    }
    ids, statuses, faults = real_ids(), defaultdict(set), {}

    for operation in (found.ok() for found in schema.get_all_operations()):
        for case in requests_for(operation, ids):
            for caller, headers in callers.items():
                with transaction.atomic():
                    reply = case.call(headers=headers)
                    transaction.set_rollback(True)
                statuses[operation.label].add(reply.status_code)
                try:
                    case.validate_response(reply, checks=CHECKS)
                except FailureGroup as failures:
                    said = f"{failures.exceptions[0]}\nSent: {case.query} {case.body!r:.500}"
                    faults.setdefault(operation.label, f"As the {caller}: {said}")

    assert not faults, "\n\n".join(f"{label}\n{fault}" for label, fault in faults.items())
    # Or a mistake above could leave every request at the door, and the test would still pass.
    unreached = [label for label, seen in statuses.items() if seen <= {401, 403, 404}]
    assert not unreached
    assert sum(min(seen) < 300 for seen in statuses.values()) > len(statuses) * 2 / 3
