import pytest

from legion.engine.progression import Award, Scale, highest_level, points_at, take_back_points


def test_the_rulebooks_season():
    scale, gains, steps = Scale(), [], []
    for awards in ([], [Award.CAPTAIN], [Award.WEEKLY] * 2, [Award.ZENITH], [Award.IRON_MAN]):
        gains += [award.hp for award in awards]
        steps.append(scale.hp_with(gains))
    steps.append(scale.hp_with([scale.carried_over(steps[-1])]))
    assert steps == [60, 70, 76, 81, 87, 74]
    assert points_at(highest_level([(scale, 87), (scale, 74)])) == 18


@pytest.mark.parametrize(
    ("hp", "level"), [(40, 1), (69, 1), (70, 2), (79, 2), (80, 3), (90, 4), (100, 4)]
)
def test_levels_start_every_ten_hp_from_the_seasons_start(hp, level):
    assert Scale().level_at(hp) == Scale(starting_hp=70).level_at(hp + 10) == level


def test_hp_over_the_cap_is_there_again_when_another_award_is_revoked():
    assert Scale().hp_with([35, 8]) == 100
    assert Scale().hp_with([35, 8, -5]) == 98


def test_points_are_taken_back_latest_first():
    attributes = {"STR": 7, "SPD": 6, "AGY": 5}
    kept = take_back_points(attributes, ["STR", "STR", "AGY", "SPD"], 16)
    assert kept == ({"STR": 7, "SPD": 5, "AGY": 4}, ["STR", "STR"])


def test_points_with_no_order_come_off_the_highest_attribute():
    assert take_back_points({"STR": 4, "SPD": 8, "AGY": 4}, [], 14)[0]["SPD"] == 6
