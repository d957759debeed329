"""What must hold for a new line in the tables of ring rules, kinds of week and match types."""

from dataclasses import fields

import pytest
from django.template.loader import get_template
from django.urls import reverse

from league.seasons.settings import change_settings
from legion.engine.house.registry import RING_RULES
from legion.engine.house.rules import HouseRules
from legion.engine.match_types import MatchType
from matches.shows.kinds import Kind
from matches.shows.models import Show
from roster.seasons.house_rules import IN_THE_RING, HouseRule
from roster.seasons.models import Season


def test_a_type_that_a_stored_season_lacks_is_worth_its_default(client, commissioner, fed):
    Season.objects.update(win_points={"tag": 9}, draw_points={})
    fed.season.refresh_from_db()
    match = fed.show(1, "A1 v B1", until="locked").matches.get()
    assert (match.win_points, match.draw_points) == (2, 1)
    client.force_login(commissioner)
    assert client.get(fed.season.get_absolute_url()).status_code == 200
    form = client.get(reverse("season-settings", args=[fed.season.pk])).context["form"]
    assert (form["win_points.tag"].value(), form["win_points.four-way"].value()) == (9, 4)
    change_settings(actor=commissioner, season=fed.season, days_to_write=9)
    assert fed.season.win_points["tag"] == 9


@pytest.mark.parametrize("kind", MatchType)
def test_a_types_usual_line_up_fits_it(kind):
    assert kind.fits([kind.form.width] * (kind.form.sides or 9))
    assert not kind.fits([kind.form.width])
    assert kind.needs


def test_every_kind_fits_its_column():
    assert max(map(len, Kind)) <= Show._meta.get_field("kind").max_length


def test_every_ring_rule_has_its_field_its_column_and_its_page():
    assert {rule.key for rule in RING_RULES} == {field.name for field in fields(HouseRules)}
    columns = {field.name for field in Season._meta.fields if field.name.startswith("has_")}
    assert {rule.column for rule in HouseRule} == columns
    for rule in IN_THE_RING:
        assert get_template(f"house_rules/rules/{rule}.html")


def test_each_layer_of_a_match_has_one_place_to_itself():
    layers = {layer for rule in RING_RULES for layer in rule.layers.items()}
    assert len(layers) == len(dict(layers)) == len(set(dict(layers).values()))
