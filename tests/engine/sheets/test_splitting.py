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
