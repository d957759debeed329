"""A button that gives out results or awards acts on what its page showed, or on nothing."""

import pytest
from django.urls import reverse

from league.awards.cup import award_cup, cup_of
from league.awards.honours import honours_of
from matches.results.corrections import enter_ruling
from tests.league.playing import overturn, play
from tests.support.leagues import Fed
from tests.support.tabs import Tab

STALE = "changed after you last looked, so nothing was done"


@pytest.fixture
def fed(client, commissioner):
    client.force_login(commissioner)
    return Fed(weeks=["challenge"])


@pytest.fixture
def match(fed):
    return play(fed, 1, "A1 v B1").matches.get()


def page(client, fed, name="season-awards", *more):
    return Tab(client, reverse(name, args=[fed.season.pk, *more]))


def mvp(fed):
    return [holder.name for holder in honours_of(fed.season)[0].holding.holders]


def test_the_cup_goes_only_to_the_team_on_the_button(client, fed, match):
    tab, first = page(client, fed), cup_of(fed.season).winner
    overturn(fed, match)
    assert STALE in tab.press(f"Give the Cup to {first}").text
    cup = cup_of(fed.season)
    assert not cup.is_given
    for one in (page(client, fed), tab):
        assert STALE not in one.press(f"Give the Cup to {cup.winner}").text
    assert cup_of(fed.season).holding_teams == [cup.winner]


def test_only_the_nominees_who_were_shown_are_confirmed(client, fed, match):
    tab = page(client, fed)
    overturn(fed, match)
    assert STALE in tab.press("Confirm the nominees").text
    assert mvp(fed) == []
    tab.press("Confirm the nominees")
    assert mvp(fed) == ["B1"]


def test_one_awards_form_holds_to_its_nominees_too(client, fed, match):
    tab = page(client, fed, "season-award", "mvp")
    overturn(fed, match)
    assert STALE in tab.press("Confirm the award").text
    assert mvp(fed) == []


def test_the_cup_is_kept_only_against_the_leaders_who_were_shown(client, fed, match, commissioner):
    tab = page(client, fed, "cup-keep")
    award_cup(actor=commissioner, season=fed.season)
    overturn(fed, match)
    assert STALE in tab.press("Confirm the holders", reason="It is engraved").text
    assert cup_of(fed.season).is_in_doubt
    assert tab.press("Confirm the holders").moved_on
    assert not cup_of(fed.season).is_in_doubt


def test_publish_lets_out_only_the_results_that_were_shown(client, fed):
    show = fed.show(1, "A1 v B1", until="rolled")
    tab = Tab(client, show.get_absolute_url())
    enter_ruling(actor=fed.booker, match=show.matches.get(), by="forfeit", against=1, reason="Away")
    assert STALE in tab.press("Publish").text
    assert not fed.week(1).is_published
    tab.press("Publish")
    assert fed.week(1).is_published
