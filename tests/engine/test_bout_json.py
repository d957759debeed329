import pytest

from legion.engine.bout import MAX_DICE
from legion.engine.bout_json import (
    bout_from_json,
    bout_to_json,
    wrestler_from_json,
    wrestler_to_json,
)
from legion.engine.errors import RuleError
from legion.engine.json_reader import MAX_PROBLEMS
from tests.engine.bouts import example_json, wrestler

OPH = ("sides", 0, 0)


def changed(*path_and_value):
    *path, key, value = path_and_value
    data = place = example_json()
    for step in path:
        place = place[step]
    place[key] = value
    return data


def problems_of(data):
    with pytest.raises(RuleError) as caught:
        bout_from_json(data)
    return caught.value.problems


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("elimnation", True), 'unknown key, "elimnation". Did you mean "elimination"?'),
        (("elimination", 1), "elimination must be true or false, not 1."),
        (("type", "Singles"), 'Did you mean "singles"?'),
        (("type", ["tag"]), "type must be one of singles, tag"),
        (("type", "tag"), "A tag match needs"),
        (("rules", {"check": "best"}), "rules.check can't be"),
        (("rules", {"lasers": True}), 'rules has an unknown key, "lasers"'),
        (("rules", {"version": 2}), "needs version 2 of the rules"),
        (("seed", "week 1"), "a seed or dice, not both"),
        (("seed", 7), "seed must be text in quotes, not 7."),
        (("dice", 1, True), "dice[1] must be a whole number, not true."),
        (("dice", [1] * (MAX_DICE + 1)), "the limit is 2,000,000"),
        (("sides", {}), "sides must be a list of sides, not an object."),
        (("sides", 1, []), "Side 2 has nobody on it."),
        (("sides", [[{}] * 51] * 2), "102 wrestlers; the limit is 100"),
        ((*OPH, "strength", 5), 'Did you mean "str"?'),
        ((*OPH, "hp", True), "sides[0][0].hp must be a whole number, not true."),
        ((*OPH, "hp", "40"), 'not the text "40"'),
        ((*OPH, "hp", 40.5), "not 40.5"),
        ((*OPH, "hp", None), "not null"),
        ((*OPH, "hp", float("nan")), "not NaN"),
        ((*OPH, "hp", 10**5000), "far out of range"),
        ((*OPH, "hp", 0), "HP is 0"),
        ((*OPH, "hp", 251), "HP is 251"),
        ((*OPH, "agy", 9), "AGY is 9"),
        ((*OPH, "name", "Citizen"), "names must be unique"),
        ((*OPH, "name", "\ud800"), "control character"),
        ((*OPH, "strategy", 2, "DDT"), "sides[0][0].strategy[2] must be an object"),
        ((*OPH, "strategy", 2, "level", 6), "Entry 3 is at level 6"),
        ((*OPH, "strategy", 2, {"name": "DDT"}), 'sides[0][0].strategy[2] has no "level".'),
    ],
)
def test_a_fault_is_named_once_with_its_place(change, message):
    [problem] = problems_of(changed(*change))
    assert message in problem


def test_faults_of_shape_and_of_range_are_reported_together():
    data = changed(*OPH, "hp", "full")
    data["sides"][1][0]["str"] = 12
    data["venue"] = "The Armoury"
    assert len(problems_of(data)) == 3


def test_a_flood_of_faults_is_cut_short():
    assert len(problems_of(changed("dice", ["x"] * 5000))) == MAX_PROBLEMS + 1


@pytest.mark.parametrize("change", [(*OPH, "hp", 40.0), ("seed", None), (*OPH, "champion", False)])
def test_other_spellings_of_the_same_value_give_the_same_bout(change):
    assert bout_from_json(changed(*change)) == bout_from_json(example_json())


def test_the_points_total_is_no_rule_of_bouts():
    assert bout_from_json(changed(*OPH, "str", 8)).wrestlers[0].strength == 8


def test_a_bout_is_written_with_its_defaults():
    defaults = {"elimination": False, "rules": {"check": "lowest", "version": 1}}
    assert bout_to_json(bout_from_json(example_json())) == example_json() | defaults


def test_champion_is_written_only_when_true():
    assert "champion" not in wrestler_to_json(wrestler("A"))
    assert wrestler_from_json(wrestler_to_json(wrestler("A", champion=True))).champion


def test_a_wrestler_on_their_own_must_be_legal():
    with pytest.raises(RuleError, match="HP is 0"):
        wrestler_from_json(wrestler_to_json(wrestler("A", hp=0)))
