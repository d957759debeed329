"""Further lists, `case:` lines and card preferences on a sheet."""

import re
from dataclasses import replace

import pytest

from legion.engine.house.corner import (
    Alignment,
    CardPreferences,
    Corner,
    Discard,
    Fouls,
    NamedList,
    Orders,
)
from legion.engine.house.rules import CardRules, HouseRules
from legion.engine.sheets import format_sheet, read_sheet, read_strategy, split_sheets
from tests.engine.sheets.dutch import DUTCH, HEAD, MOVES, NAMES, SHEET, listed, said

HOUSE = HouseRules(cards=CardRules(), orders=True)
BACKWARDS = listed(names=NAMES[::-1])
CASE = "case: HP<=30 FOE>20 use Desperation"
ORDERS = Orders((NamedList("Desperation", MOVES[::-1]),), (CASE,))
ORDERED = f"{SHEET}List: Desperation\n{BACKWARDS}\n{CASE}\n"
"""The heading is on line 23, and the case on line 39."""
HEADINGS = [
    "List: Desperation",
    "list Desperation:",
    "Desperation List:",
    "Desperation:",
    "[b]Desperation[/b]",
    "## Desperation strategy",
    "Strategy List (Desperation):",
    "Strategy List: Desperation",
    "List 2 - Desperation",
    'List: "Desperation"',
]


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_further_list_is_never_part_of_the_main_one(heading):
    text = f"{SHEET}{heading}\n{BACKWARDS}\n{CASE}\n"
    sheet = read_sheet(text, house=HOUSE)
    assert (said(sheet.problems), said(sheet.warnings)) == ("", "")
    assert sheet.wrestler == replace(DUTCH, corner=Corner(orders=ORDERS))
    without = read_sheet(text)
    assert without.wrestler == DUTCH
    assert [warning.line for warning in without.warnings] == [23, 39]
    assert "“Desperation” was left out" in said(without.warnings)


@pytest.mark.parametrize(
    "case",
    [
        "CASE hp <= 30, foe > 20 use desperation",
        f"- {CASE}",
        f"1. {CASE}",
        "if HP≤30 and FOE>20 use Desperation",
    ],
)
def test_case_lines_as_people_type_them_and_above_the_lists(case):
    text = f"{HEAD}{case}\nMain:\n{listed()}\n\nDesperation:\n{', '.join(NAMES[::-1])}"
    assert read_sheet(text, house=HOUSE).wrestler == replace(DUTCH, corner=Corner(orders=ORDERS))


def test_a_list_that_no_line_uses_is_kept_apart_and_pointed_out():
    sheet = read_sheet(f"{SHEET}Desperation List:\n{BACKWARDS}", house=HOUSE)
    assert sheet.strategy == MOVES
    assert said(sheet.warnings) == "Line 23: No case: line uses the list “Desperation”."


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("FOE>20", "FEO>20", "Line 39: A condition can't be about"),
        ("use Desperation", "use Panic", "Line 39: There is no list called"),
        (" use Desperation", "", 'Line 39: It must end with "use"'),
        ("15. Chop", "15. Dropkick", "Line 38: “Dropkick” isn't on the main list."),
        ("15. Chop", "15. Jab", "Line 23: The list .*lacks Chop"),
        ("15. Chop", "15. Chop\n16. Chop", "Line 39: .*Chop"),
        (CASE, f"List: desperation\n{BACKWARDS}", "Line 39: Two lists are called"),
        (CASE, f"{CASE}\n" * 21, "Line 59: There are 21 case: lines; the limit is 20."),
        (CASE, "List: A\nList: B", "Line 40: There are 3 lists besides the main one"),
        (CASE, "Fouls: sometimes", "Line 39: .*Write always, until warned or never."),
        (CASE, "Discards: juiced, Juiced", "Line 39: Juiced is listed 2 times."),
    ],
)
def test_a_fault_is_given_with_the_sheets_own_line(old, new, problem):
    text = ORDERED.replace(old, new)
    assert re.match(problem, said(read_sheet(text, house=HOUSE).problems))
    assert read_sheet(text).wrestler == DUTCH


def test_a_promo_keeps_its_own_cases_and_lists():
    promo = "Hear me.\nCase: closed.\nMy hit list:\nEverybody"
    sheet = read_sheet(f"{SHEET}Promo: {promo}", house=HOUSE)
    assert (sheet.wrestler, sheet.profile["promo"]) == (DUTCH, promo)


@pytest.mark.parametrize("name", ["Desperation", "Chop", "Power", "Do *or* die, [b]", "use it"])
def test_standing_orders_are_printed_back(name):
    orders = Orders((NamedList(name, MOVES[::-1]),), (f"case: FINISHER=spent use {name}",))
    cards = CardPreferences(Fouls.UNTIL_WARNED, ("Low Blow", "Tables, too"), (Discard.HAIR,))
    wrestler = replace(DUTCH, corner=Corner(cards=cards, orders=orders))
    profile = {"promo": f"Listen.\nList: grudges\n{CASE}\nFouls: plenty"}
    sheet = read_sheet(format_sheet(wrestler, profile), house=HOUSE)
    assert (sheet.wrestler, sheet.profile) == (wrestler, profile)


@pytest.mark.parametrize(
    ("manager", "has_one"), [("Mr Vig", True), ("None", False), ("n/a", False)]
)
def test_alignment_manager_and_level_count_only_under_rules_that_look_at_them(manager, has_one):
    text = f"Alignment: Rudo\nManager: {manager}\nLevel: 2\n{SHEET.replace('AGY: 3', 'AGY: 5')}"
    corner = read_sheet(text, house=replace(HOUSE, stamina=True)).wrestler.corner
    assert corner == Corner(Alignment.HEEL, has_one, level=2)
    assert read_sheet(text).wrestler.corner == Corner()


def test_a_box_for_one_list_says_what_it_left_out():
    moves, problems, warnings = read_strategy(f"{listed()}\nList: Desperation\n{BACKWARDS}\n{CASE}")
    assert (moves, problems) == (MOVES, ())
    assert [warning.line for warning in warnings] == [16, 32]


def test_further_lists_do_not_start_another_sheet():
    assert [line for line, _ in split_sheets(ORDERED + ORDERED.replace("Dutch", "Duke"))] == [1, 40]
