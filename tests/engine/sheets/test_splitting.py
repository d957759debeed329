import pytest

from legion.engine.sheets import read_sheet, split_sheets
from tests.engine.sheets.dutch import DUTCH, HEAD, SHEET, STATS, listed, said, with_list

MINA = SHEET.replace("Dutch Calloway", "Mina Voss")


def read_all(text):
    return [read_sheet(part, first_line=line) for line, part in split_sheets(text)]


@pytest.mark.parametrize("between", ["", "\n\n", "-----\n", "\nvs.\n\n", "\r\n[hr]APPLICATION\r\n"])
@pytest.mark.parametrize(
    "first", [SHEET, with_list(listed("{name}")), f"Strategy:\n{listed()}\n{HEAD}"]
)
def test_sheets_in_a_row_come_apart(first, between):
    text = between.join(first.replace("Dutch Calloway", name) for name in "ABC")
    assert [sheet.wrestler.name for sheet in read_all(text)] == ["A", "B", "C"]


def test_messages_keep_the_line_numbers_of_the_paste():
    first, second = read_all(SHEET + MINA.replace("Jab", "Jabb"))
    assert (first.wrestler, second.problems[0].line) == (DUTCH, 40)


def test_profile_lines_above_the_name_go_with_their_own_sheet():
    sheets = read_all(f"Hometown: Tulsa\n{SHEET}\nHometown: Oslo\n{MINA}")
    assert [sheet.profile["hometown"] for sheet in sheets] == ["Tulsa", "Oslo"]


@pytest.mark.parametrize("line", ["Name: Dutch Calloway\n", "Finisher: Last Call\n"])
def test_an_incomplete_sheet_borrows_nothing_from_the_next(line):
    first, second = read_all(SHEET.replace(line, "") + "\n" + MINA)
    assert "is missing" in said(first.problems)
    assert second.wrestler.name == "Mina Voss"


def test_a_summary_is_not_a_second_sheet():
    assert [sheet.wrestler for sheet in read_all(f"{SHEET}Name: Dutch Calloway\n{STATS}")] == [
        DUTCH
    ]


def test_blank_text_has_no_sheets():
    assert split_sheets(" \n") == []


def test_two_sheets_read_as_one_are_refused_and_not_mixed():
    sheet = read_sheet(SHEET + MINA)
    assert said(sheet.problems).startswith("Line 23: Another sheet starts here; there are 2.")
    assert (sheet.name, sheet.strategy) == ("", ())


@pytest.mark.parametrize(
    "text",
    [
        f"{SHEET}-----\nHP: 65\nCups: 1\n{MINA}",
        f"{SHEET}\n[hr]\nHP: 65\nDunn Cup: 1\n\n\n{MINA}",
        f"{SHEET}Promo: Time.\n\n* * *\n\nHP: 65\nCups: 1\nBio: New.\n{MINA}",
        f"{SHEET}\nHP: 65\nHandler: Jamie\nCups: 1\n{MINA}",
        f"HP: 60\nCups: 0\n{SHEET}Cups: 1\nHP: 65\n{MINA}",
    ],
)
def test_a_record_above_a_name_is_that_wrestlers(text):
    first, second = read_all(text)
    assert (first.wrestler, second.name, second.hp, second.cups) == (DUTCH, "Mina Voss", 65, 1)


@pytest.mark.parametrize("between", ["", "\n", "-----\n"])
def test_a_record_just_below_a_sheet_is_that_sheets(between):
    first, second = read_all(f"{SHEET}HP: 65\nCups: 1\n{between}{MINA}")
    assert (first.hp, first.cups, second.hp, second.cups) == (65, 1, None, None)


def test_a_bio_with_breaks_stays_whole_above_the_next_sheet():
    bio = "He came.\n\n* * *\n\nHe went."
    first, second = read_all(f"{SHEET}-----\nBio: {bio}\n\n-----\nPosted by Jamie\n{MINA}")
    assert (first.profile, first.unused) == ({"persona": bio}, ())
    assert [left.message for left in second.unused] == ["Posted by Jamie"]


@pytest.mark.parametrize("line", ["Name: Kaboom!", "Wrestler: Mina Voss Jr."])
def test_a_name_that_ends_like_a_sentence_is_not_dialogue_in_the_sheet_above(line):
    mina = MINA.replace("Name: Mina Voss", f"{line}\nShe is new here.")
    first, second = read_all(f"{SHEET}Promo: Time.\n\n{mina}")
    assert (first.profile, second.name) == ({"promo": "Time."}, line.partition(": ")[2])
