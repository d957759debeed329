import pytest

from legion.engine.moves import Move, catalogue
from legion.engine.sheets import find_move, move_key, nearest_moves, read_sheet, read_strategy
from tests.engine.sheets.dutch import (
    HEAD,
    MOVES,
    NAMES,
    SHEET,
    level_lists,
    listed,
    said,
    with_list,
)


def test_every_catalogue_move_is_found_under_its_own_name_alone():
    for move in catalogue():
        assert move in find_move(move.name.upper().replace(" ", "-"))
        assert {found.name for found in find_move(move.name)} == {move.name}


def test_loose_spelling():
    assert move_key("Headlock & Punch") == move_key("headlock-and-PUNCH")
    assert move_key("💥") != move_key("🔥")
    assert [move.level for move in find_move("belly to belly suplex")] == [4, 5]
    assert nearest_moves("Hurricarana")[0] == "Hurricanrana"
    assert all("Powerbomb" in name for name in nearest_moves("powerbomb"))


@pytest.mark.parametrize("style", ["{n}. {name}", "{name}"])
@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Gavel Drop (Piledriver)", Move("Gavel Drop", 4)),
        ('"Gavel Drop" [pile driver]', Move("Gavel Drop", 4)),
        ("Gavel Drop (DDT) (Level 5)", Move("Gavel Drop", 5)),
        ("Gavel Drop (Level 5) (DDT)", Move("Gavel Drop", 5)),
        ("Gavel Drop (DDT, Level 5)", Move("Gavel Drop", 5)),
        ("Gavel Drop (DDT (Level 5))", Move("Gavel Drop", 5)),
        ("Gavel Drop (Level 5 DDT)", Move("Gavel Drop", 5)),
        ("Harrowing, Part Two (Piledriver)", Move("Harrowing, Part Two", 4)),
        ("Mash (Reprise) (L2)", Move("Mash (Reprise)", 2)),
        ("10 Punch Combo (Level 1)", Move("10 Punch Combo", 1)),
        ("619 - level two", Move("619", 2)),
        ("Speed - Kills (Level 2)", Move("Speed - Kills", 2)),
        ("Slap (Level 4, own move)", Move("Slap", 4)),
    ],
)
def test_a_handlers_own_names(style, typed, move):
    sheet = read_sheet(with_list(listed(style)).replace("Spinebuster", typed))
    assert said(sheet.problems + sheet.warnings) == ""
    assert sheet.strategy[6] == move


def test_a_name_need_be_explained_only_once():
    names = ["gavel drop", "Mash (L2)", *NAMES[2:], "Gavel Drop (Piledriver)", "MASH"]
    moves, problems, _ = read_strategy(listed(names=names))
    assert not problems
    assert moves[:2] == moves[-2:] == (Move("gavel drop", 4), Move("Mash", 2))


@pytest.mark.parametrize(
    ("in_list", "in_strategy", "move"),
    [
        ("Moonshine Mash", "Moonshine Mash", Move("Moonshine Mash", 5)),
        ("Harrowing, Part Two", "Harrowing, Part Two", Move("Harrowing, Part Two", 5)),
        ("DDT", "DDT", Move("DDT", 5)),
        ("DDT", "Gavel (DDT)", Move("Gavel", 5)),
        ("Gavel (DDT)", "Gavel", Move("Gavel", 5)),
    ],
)
@pytest.mark.parametrize("lists", [level_lists(), "LEVEL 5: Frog Splash\n"])
def test_a_level_list_gives_a_move_its_level(lists, in_list, in_strategy, move):
    text = SHEET.replace("Frog Splash", in_strategy) + lists.replace("Frog Splash", in_list)
    sheet = read_sheet(text)
    assert said(sheet.problems + sheet.warnings) == ""
    assert sheet.strategy[11] == move


def test_a_two_level_name_is_two_moves():
    names = ["DDT (Level 3)", "DDT (Level 5)", *NAMES[2:]]
    assert read_strategy(listed(names=names)) == (
        (Move("DDT", 3), Move("DDT", 5), *MOVES[2:]),
        (),
        (),
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Spinebustr", "Did you mean Spinebuster?"),
        ("Gavel Drop (Piledrivr)", "Did you mean Piledriver"),
        ("Moonshine Mash", "give its level"),
        ("Moonshine Mash (Level 6)", "levels go from 1 to 5"),
        ("Spinebuster (Level 2)", "Spinebuster is a level 4 move, not level 2"),
        ("Gavel (DDT) (L4)", "DDT is a level 3 or 5 move"),
        ("Gavel (Chop)", "are both the Chop"),
        ("x" * 200 + " (Level 2)", "the limit is 120"),
    ],
)
@pytest.mark.parametrize("style", ["{n}. {name}", "- {name}", "{name}"])
def test_one_faulty_entry_is_one_problem(style, typed, words):
    (problem,) = read_sheet(with_list(listed(style)).replace("Spinebuster", typed)).problems
    assert problem.line == 14
    assert words in problem.message


@pytest.mark.parametrize("style", ["{n}. {name}", "- {name}", "{name}"])
@pytest.mark.parametrize(
    "names",
    [["Moonshine Mash", *NAMES[1:]], [*NAMES[:-1], "Moonshine Mash"], [*NAMES, "Spinebustr"]],
)
def test_an_unknown_move_at_either_end_is_not_taken_for_chatter(style, names):
    sheet = read_sheet(with_list(listed(style, names=names)) + "thanks all")
    assert list(sheet.unresolved) == [name for name in names if name not in NAMES]
    assert len(sheet.problems) == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Chop, ", "", "“Chop” is in the strategy list, but not in the LEVEL 1 list"),
        ("Chop, ", "Chop, Slap, ", "“Slap” is listed as a level 1 move, but"),
        ("Chop, ", "Chop, Bulldog, ", "Bulldog is a level 3 move, not level 1"),
        ("Bulldog", "Bulldog\nLEVEL 6: Chop", "There is no level 6"),
    ],
)
def test_level_lists_must_agree(old, new, words):
    (problem,) = read_sheet(SHEET + level_lists().replace(old, new)).problems
    assert words in problem.message


def test_a_suffix_must_agree_with_the_level_list():
    text = SHEET.replace("Bulldog", "DDT (Level 5)") + level_lists().replace("Bulldog", "DDT")
    assert said(read_sheet(text).problems) == (
        "Line 20: “DDT” is level 5 here, but line 25 lists it at level 3."
    )


def test_a_misspelling_is_not_also_reported_against_the_level_list():
    assert len(read_sheet(SHEET.replace("Bulldog", "Buldog") + level_lists()).problems) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SHEET.replace("Jab", "Jab (left hand)"), "“left hand” was left out"),
        (SHEET.replace("Jab", "Jab - quick, and nasty"), "“quick, and nasty” was left out"),
        (SHEET.replace("\n11.", "\nlate in the match\n11."), "was left out"),
        (SHEET.replace("\n11.", "\n12."), "numbering goes from 10 to 12"),
        (SHEET + "\nPiledriver", "was left out"),
        (with_list("Here it is\n" + listed()), "was left out"),
        (with_list(listed("{name}")) + "Jamie", "was left out"),
        (HEAD + listed(), "no heading"),
        (HEAD + level_lists() + listed(), "no heading"),
        (SHEET.replace("Strategy List", "Moves"), "No list is headed Strategy"),
        (with_list("\n".join(reversed(listed().splitlines()))), "put in number order"),
    ],
)
def test_a_guess_comes_with_a_warning(text, words):
    sheet = read_sheet(text)
    assert sheet.wrestler.strategy == MOVES
    (warning,) = sheet.warnings
    assert words in warning.message


def test_an_own_move_that_is_nearly_a_catalogue_name_is_queried():
    sheet = read_sheet(SHEET.replace("Spinebuster", "Spinebustr (Level 4)"))
    assert sheet.wrestler.strategy[6] == Move("Spinebustr", 4)
    assert "Did you mean Spinebuster?" in said(sheet.warnings)


def test_a_list_that_ends_as_it_starts_is_legal_with_a_warning():
    moves, problems, warnings = read_strategy(listed(names=[*NAMES, "Chop"]))
    assert (len(moves), problems, warnings[0].line) == (16, (), 16)


@pytest.mark.parametrize(
    "text", [listed(), listed("{name}", "; "), f"Strategy:\n{listed()}\n{level_lists()}"]
)
def test_a_strategy_list_alone(text):
    assert read_strategy(text) == (MOVES, (), ())


@pytest.mark.parametrize(("names", "words"), [([], "0 entries"), (NAMES * 3, "45 entries")])
def test_a_list_of_the_wrong_length(names, words):
    (problem,) = read_strategy(listed(names=names)).problems
    assert words in problem.message
