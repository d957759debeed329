"""The sweep's part in the odds, done here and now with few matches."""

import pytest

from league.lab import cup_chances, expectations, odds
from league.lab.studies import cup
from legion.ops.tasks import SWEEPERS
from tests.support.lab import finish_all
from tests.support.leagues import Fed


@pytest.fixture
def few_matches(monkeypatch):
    monkeypatch.setattr(odds, "MATCHES", 100)
    monkeypatch.setattr(expectations, "MATCHES", 50)
    monkeypatch.setattr(cup, "MOST_ROLLS_TO_A_RIVALRY", 64)


def fed_with_odds(**options):
    fed = Fed(**options)
    fed.season.shows_odds = True
    fed.season.save()
    return fed


def sweep_once():
    """Those that the real sweep has, without its catching of errors."""
    modules = {module.__name__ for module in (odds, cup_chances, expectations)}
    for sweeper in SWEEPERS:
        if sweeper.__module__ in modules:
            sweeper()


def settle():
    for _ in range(3):
        sweep_once()
        finish_all()
