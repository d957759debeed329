from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from league.lab.models import MatchOdds, Run
from roster.wrestlers.models import Wrestler
from tests.league.lab.sweeping import fed_with_odds, few_matches, settle

__all__ = ["few_matches"]
pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("few_matches")]


def test_odds_that_dont_say_who_was_left_in_a_draw_are_worked_out_again():
    fed = fed_with_odds(teams=3, weeks=["challenge"])
    Wrestler.objects.update(hp=250)
    Wrestler.objects.filter(name="C1").update(hp=1)
    fed.turn_on("time_limits", time_limit=20)
    fed.show(1, fed.booking("A1 v B1 v C1", elimination=True), "A2 v B2", until="locked")
    settle()
    odds = MatchOdds.objects.order_by("pk").values_list("wins", "draws", "partial_draws")
    three_way, singles = odds.all()
    assert three_way[2]
    MatchOdds.objects.update(partial_draws=[])
    for run in Run.objects.filter(study="match-odds"):
        del run.result["partial_draws"]
        run.save()

    upgrade = import_module("league.lab.migrations.0003_ask_again_about_draws")
    upgrade.ask_again(apps, SimpleNamespace(connection=connection))
    assert list(odds.all()) == [(None, 0, []), singles]
    upgrade = import_module("league.lab.migrations.0004_changes")
    upgrade.note_the_upgrade(apps, SimpleNamespace(connection=connection))
    settle()
    assert list(odds.all()) == [three_way, singles]
