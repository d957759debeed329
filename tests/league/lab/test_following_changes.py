"""Nothing polls, so each action that bears on the chances must send a signal."""

import pytest
from django.utils import timezone

from league.draft.transfers import transfer
from league.house_rules.actions import change_house_rules, set_copies
from league.lab.feature import catch_up
from league.lab.models import Change, CupForecast, MatchOdds
from legion.engine.progression import Award
from matches.shows.card import add_match, move_match
from matches.shows.line_ups import substitute
from matches.shows.schedule import call_off_show
from matches.titles.actions import create_belt, set_stakes
from roster.seasons.house_rules import deck_of
from roster.wrestlers.awards import give_award
from roster.wrestlers.careers import set_status
from roster.wrestlers.editing import edit_bio
from tests.league.lab.sweeping import fed_with_odds, few_matches, settle

__all__ = ["few_matches"]
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("few_matches")]


def first(fed):
    return fed.week(1).matches.first()


CHANGES = {
    "an award": lambda fed, boss: give_award(
        actor=boss, wrestler=fed["A1"], award=Award.MVP, reason="Earned", form_token="1"
    ),
    "a heel turn": lambda fed, boss: edit_bio(
        actor=fed["A1"].handler, wrestler=fed["A1"], fields={"alignment": "heel"}
    ),
    "a retirement": lambda fed, boss: set_status(
        actor=boss, wrestler=fed["A1"], status="retired", reason="Gone"
    ),
    "a new match": lambda fed, boss: add_match(
        actor=boss, show=fed.week(1), booking=fed.booking("A1 v B2")
    ),
    "the running order": lambda fed, boss: move_match(actor=boss, match=first(fed), position=2),
    "a substitute": lambda fed, boss: substitute(
        actor=boss, match=first(fed), outgoing=fed["B1"], incoming=fed["B2"], reason="Ill"
    ),
    "a title": lambda fed, boss: set_stakes(
        actor=boss, match=first(fed), belts=[create_belt(actor=boss, name="World", size=1)]
    ),
    "calling off": lambda fed, boss: call_off_show(actor=boss, show=fed.week(1), reason="Snow"),
    "a house rule": lambda fed, boss: change_house_rules(
        actor=boss, season=fed.season, has_stamina=True
    ),
    "the deck": lambda fed, boss: set_copies(
        actor=boss, season=fed.season, copies={deck_of(fed.season)[0].name: 0}
    ),
    "a trade": lambda fed, boss: transfer(
        fed.season, {fed["A2"]: fed.teams["B"], fed["B2"]: fed.teams["A"]}, timezone.now()
    ),
}


def asked():
    odds = MatchOdds.objects.order_by("pk").values_list("line_up", "inputs")
    return list(odds), list(CupForecast.objects.values_list("outlook", "inputs"))


@pytest.mark.parametrize("change", CHANGES)
def test_the_chances_follow(change, commissioner):
    fed = fed_with_odds(weeks=["challenge"] * 2)
    fed.turn_on("cards")
    fed.show(1, "A1 v B1", until="announced")
    add_match(actor=commissioner, show=fed.week(1), booking=fed.booking("B2 v A2"))
    settle()
    before = asked()
    assert not Change.objects.exists()
    CHANGES[change](fed, commissioner)
    settle()
    assert asked() != before
    assert not Change.objects.exists()


def test_a_change_is_kept_until_its_answers_are_stored():
    fed_with_odds().show(1, "A1 v B1", until="announced")
    catch_up()
    catch_up()
    assert MatchOdds.objects.get().wins is None
    settle()
    assert MatchOdds.objects.get().wins
