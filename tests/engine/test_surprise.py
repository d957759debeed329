from random import Random

import pytest

from legion.engine import legality
from legion.engine.errors import RuleError
from legion.engine.moves import Move, catalogue
from legion.engine.sheets import format_sheet, read_sheet
from legion.engine.sheets.unfinished import entries_of_list, format_entries
from legion.engine.surprise import finish_list, random_sheet, surprise


@pytest.mark.parametrize("points", [14, 16, 18, 20])
@pytest.mark.parametrize("caps", [{}, {5: 0, 4: 1}, dict.fromkeys(range(1, 6), 3)])
def test_a_random_sheet_keeps_every_rule_and_earns_no_warning(points, caps):
    for seed in range(25):
        made = random_sheet(Random(seed), "Anyone", points, caps)
        assert not [
            *legality.wrestler_problems(made),
            *legality.points_problems(made.attributes, points),
            *legality.cap_problems(made.strategy, caps),
            *legality.strategy_warnings(made.strategy),
        ]
        assert min(made.attributes.values()) >= 3


def test_caps_that_leave_too_few_moves_are_named():
    with pytest.raises(RuleError, match="caps"):
        random_sheet(Random(1), "Anyone", caps=dict.fromkeys(range(1, 6), 2))


def test_a_surprise_can_be_posted_and_read_back():
    for seed in range(10):
        made = surprise(Random(seed))
        sheet = read_sheet(format_sheet(made.wrestler, made.profile))
        assert (sheet.wrestler, sheet.profile) == (made.wrestler, made.profile)
        assert made.virtue in made.profile["persona"]
        assert made.vice in made.profile["persona"]


def test_finishing_a_list_keeps_what_was_begun():
    begun = (Move("Jab", 1), Move("Mine", 4), Move("Jab", 1))
    moves = finish_list(Random(1), begun, {"STR": 5, "SPD": 5, "AGY": 4})
    assert moves[:3] == begun
    assert not list(legality.strategy_problems(moves))


def test_an_unfinished_list_reads_back_with_each_entry_in_its_place():
    entries = [*catalogue()[:70], "Spinebustre", Move("[b]Mine", 2), *catalogue()[70:]]
    assert entries_of_list(format_entries(entries)) == entries
