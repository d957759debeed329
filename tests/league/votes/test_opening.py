"""A vote opens in the action that makes its award due."""

import pytest

from league.awards.finish import end_season_early
from league.awards.weekly import give_weekly_award, weekly_entry
from league.house_rules.actions import change_house_rules
from league.seasons.past_results import enter_past_results
from league.votes.agenda import votes_of
from roster.wrestlers.awards import revoke_award
from tests.league.playing import play


@pytest.fixture
def turn_on(fed, commissioner):
    return lambda: change_house_rules(actor=commissioner, season=fed.season, has_votes=True)


def keys(fed):
    return [vote.key for vote in votes_of(fed.season)]


def test_turning_the_rule_on_and_ending_early_each_open_what_is_due(fed, commissioner, turn_on):
    play(fed, 1, "A1 v B1")
    turn_on()
    assert keys(fed) == ["week-1"]
    end_season_early(actor=commissioner, season=fed.season, reason="Summer")
    assert keys(fed)[:2] == ["week-1", "mvp"]


def test_an_award_that_is_revoked_goes_to_a_vote(fed, turn_on):
    show = play(fed, 1, "A1 v B1")
    give_weekly_award(actor=fed.booker, show=show, wrestler=fed["A1"])
    turn_on()
    assert keys(fed) == []
    revoke_award(actor=fed.booker, entry=weekly_entry(show), reason="Copied")
    assert keys(fed) == ["week-1"]


def test_a_week_that_is_skipped_has_no_vote(fed, turn_on):
    turn_on()
    enter_past_results(actor=fed.booker, show=fed.week(1), results=[])
    assert keys(fed) == []
