import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from legion.engine.errors import UnreadableError
from legion.engine.legality import wrestler_problems
from legion.engine.progression import Scale
from legion.engine.sheets import MAX_SHEET_BYTES, read_sheet
from tests.engine.sheets.dutch import DUTCH, HEAD, MOVES, SHEET, level_lists, listed, said

VETERAN = SHEET.replace("AGY: 3", "AGY: 7")


@pytest.mark.parametrize(
    "lines", ["HP: 80", "HP: 74\nPoints: 18", "Level: 3", "HP: 74\nLevel: 2\nHighest level: 3"]
)
def test_the_allowance_follows_hp_level_or_points(lines):
    sheet = read_sheet(f"{VETERAN}{lines}")
    assert said(sheet.problems + sheet.warnings) == ""
    assert "must add up to 18: 4 short" in said(read_sheet(f"{SHEET}{lines}").problems)


def test_the_scale_sets_the_starting_hp_and_moves_the_levels():
    assert read_sheet(SHEET, scale=Scale(70)).wrestler.hp == 70
    assert read_sheet(VETERAN + "HP: 90", scale=Scale(70)).wrestler.hp == 90


@pytest.mark.parametrize(
    ("line", "champion", "cups"),
    [("Champion: Yes", True, None), ("Dunn Cups won: 2", True, 2), ("Cups: 0", False, 0)],
)
def test_champions(line, champion, cups):
    sheet = read_sheet(SHEET + line)
    assert (sheet.wrestler.champion, sheet.cups) == (champion, cups)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SHEET.replace("STR: 6", "STR: 6.5"), "Line 2: STR is “6.5”; it must be one whole"),
        (SHEET.replace("STR: 6", "STR: 5 or 6"), "Line 2: STR is “5 or 6”"),
        (SHEET.replace("STR: 6", "STR: high"), "Line 2: STR is “high”"),
        (SHEET.replace("STR: 6", "STR: " + "9" * 5000), "far too large"),
        (SHEET.replace("STR: 6", "STR:"), "Line 2: STR is empty."),
        (SHEET.replace("STR: 6\n", ""), "STR is missing."),
        (SHEET.replace("STR:", "Strenght:"), "Line 2: STR is missing. “Strenght” is not a label"),
        (SHEET.replace("Dutch Calloway", ""), "Line 1: The name is empty."),
        (SHEET.replace("Dutch", "x" * 200), "Line 1: The name is 209 characters long"),
        (SHEET.replace("Name:", "Handler name:"), "The name is missing."),
        (SHEET + "Strength: 7", "Line 23: STR is “7” here, but “6” on line 2."),
        (SHEET + "Name: Jamie", "Line 23: The name is “Jamie” here"),
        (SHEET + "HP: 900", "Line 23: HP is 900; it must be from 1 to 250."),
        (VETERAN + "HP: 45/80", "Line 23: HP is “45/80”"),
        (VETERAN + "Level: 9", "Line 23: The wrestler's level is 9"),
        (SHEET + "Strategy: Chop, Jab", "Line 23: This is a second strategy list"),
        (HEAD + level_lists(), "The strategy list is missing."),
        ("", "There is no sheet here."),
        ("Dear diary,\nnothing happened.", "There is no sheet here."),
    ],
    ids=lambda value: value[-30:],
)
def test_one_mistake_is_one_problem(text, expected):
    sheet = read_sheet(text)
    (problem,) = sheet.problems
    assert expected in str(problem)
    assert sheet.wrestler is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SHEET + "DEF: 5", "Line 23: DEF is 4, not 5"),
        (SHEET + "Hit Pionts: 65", "Did you mean “Hit Points”?"),
        (SHEET + "Champion: soon", "should be yes or no"),
        (SHEET + "--\nName: Jamie", "Line 24: The name is “Jamie” here"),
        ("Name: Jamie\n" + SHEET.replace("Name", "Ring name"), "Line 1: The name is “Jamie”"),
    ],
    ids=lambda value: value[-30:],
)
def test_what_is_passed_over_gets_a_warning(text, expected):
    sheet = read_sheet(text)
    (warning,) = sheet.warnings
    assert expected in str(warning)
    assert sheet.wrestler == DUTCH


def test_a_faulty_sheet_gives_all_its_problems_and_all_that_was_read():
    text = SHEET.replace("STR: 6", "STR: 9").replace("Jab", "Jabb") + "HP: 65\nHometown: Tulsa"
    sheet = read_sheet(text, first_line=101)
    assert [problem.line for problem in sheet.problems] == [102, 102, 118]
    assert (sheet.name, sheet.finisher, sheet.hp) == ("Dutch Calloway", "Last Call", 65)
    assert sheet.attributes == {"STR": 9, "SPD": 5, "AGY": 3}
    assert (sheet.strategy, sheet.unresolved) == (MOVES[:10] + MOVES[11:], ("Jabb",))
    assert sheet.profile == {"hometown": "Tulsa"}


def test_the_size_limit_counts_bytes():
    full = SHEET.ljust(MAX_SHEET_BYTES)
    assert read_sheet(full).wrestler == read_sheet(full.encode()).wrestler == DUTCH
    for source in (full + " ", full.encode() + b" ", full[:-1] + "é"):
        with pytest.raises(UnreadableError, match="256 kB"):
            read_sheet(source)


@pytest.mark.parametrize(
    "filler", ["[", "(", "*a ", "x", "Zork, ", "Chop\n", "LEVEL 1: a\n", "STR: 1\nSTR: 2\n"]
)
def test_a_huge_mess_gets_a_short_answer(filler):
    sheet = read_sheet(f"{HEAD}Strategy: {filler * (50_000 // len(filler))}")
    assert sheet.problems
    assert len(said(sheet.problems + sheet.warnings)) < 10_000


SCRAPS = [
    *SHEET.splitlines(),
    *"\n\n:|\t,()[]*-\\\ud800\x00İſ²",
    "[*]",
    "(Level 3)",
    "LEVEL 2",
    "HP",
]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.tuples(st.integers(0, len(SHEET)), st.sampled_from(SCRAPS)), max_size=6))
def test_a_damaged_sheet_is_a_legal_wrestler_or_has_problems(insertions):
    text = f"{HEAD}Strategy:\n{listed()}"
    for place, scrap in insertions:
        text = text[:place] + scrap + text[place:]
    sheet = read_sheet(text)
    assert bool(sheet.problems) == (sheet.wrestler is None)
    assert sheet.problems or not list(wrestler_problems(sheet.wrestler))
    assert said(sheet.problems + sheet.warnings).replace("\n", "").isprintable()
