"""The sweep's part in the odds, done here and now with few matches."""

import pytest

from league.lab import expectations, odds
from league.lab.feature import catch_up
from league.lab.studies import cup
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


def settle():
    for _ in range(3):
        catch_up()
        finish_all()
