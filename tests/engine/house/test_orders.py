from dataclasses import replace

import pytest

from legion.engine.errors import RuleError
from legion.engine.house.cases import read_case
from legion.engine.house.corner import NamedList, Orders
from legion.engine.moves import Move
from tests.engine.bouts import bout, wrestler
from tests.engine.house.playing import cornered, play, under
from tests.wording import Says

LISTS = ["Main", "Desperation", "Use It All"]
BACKWARDS = NamedList("Back", wrestler("A").strategy[::-1])
HIT, MISS = "d10=1 d4=1", "d10=10 d10=10"


@pytest.mark.parametrize(
    "typed",
    [
        "case: HP<=30 FOE>20 use Desperation",
        "CASE hp <= 30, foe > 20 USE desperation",
        "hp≤30 and Foe>20 use: “Desperation”",
        " case :HP=<30\t&\u00a0FOE>020  use Desperation.",
    ],
)
def test_a_line_is_read_however_it_is_typed(typed):
    assert str(read_case(typed, LISTS)) == "case: HP<=30 FOE>20 use Desperation"


def test_names_with_spaces_are_read_whole():
    case = read_case("type = Battle Royal finisher=Spent use use it all", LISTS)
    assert str(case) == "case: TYPE=battle-royal FINISHER=spent use Use It All"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("case: HP<=30", 'must end with "use"'),
        ("case: use Main", "no condition"),
        ("case: HP<=30 use Panic", 'no list called "Panic"'),
        ("case: MANA<3 use Main", 'about "MANA"'),
        ("case: HP<=lots use Main", 'whole number from 0 to 10,000, not "lots"'),
        ("case: HP<=-1 use Main", "whole number"),
        ("case: HP<=50% use Main", "isn't a condition"),
        ("case: HP<=30 or FOE<5 use Main", "isn't a condition"),
        ("case: HP<<30 use Main", "can't take the sign <<"),
        ("case: TYPE>tag use Main", "can't take the sign >"),
        ("case: TYPE=single use Main", 'Did you mean "singles"?'),
        ("case: " + "HP<1 " * 50 + "use Main", "the limit is 200"),
    ],
)
def test_a_bad_line_names_its_cause(typed, cause):
    with pytest.raises(RuleError) as refusal:
        read_case(typed, LISTS)
    assert cause in str(refusal.value)


def moves_tried(cases, script, on=True):
    a = cornered("A", orders=Orders((BACKWARDS,), tuple(cases)))
    match = play(under(bout(a, wrestler("B")), orders=on), f"d6=6 d6=1 {script}")
    return [int(line.split()[2]) for line in match.lines if line.startswith("A: Move")]


def test_the_last_true_line_wins_and_each_list_keeps_its_place():
    cases = ["TURN>=2 use Back", "TURN=4 use Main"]
    assert moves_tried(cases, " ".join([HIT] * 5)) == [1, 15, 14, 2, 13]
    assert moves_tried(cases, " ".join([HIT] * 5), on=False) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("conditions", "tried"),
    [
        ("FOE<60", [1, 15, 14]),
        ("FOE<60 HP<60", [1, 2, 3]),
        ("MISSES=1", [1, 2, 15]),
        ("TYPE=singles FINISHER=ready", [15, 14, 13]),
        ("FINISHER=spent", [1, 2, 3]),
    ],
)
def test_all_of_a_lines_conditions_must_hold(conditions, tried):
    assert moves_tried([f"{conditions} use Back"], f"{HIT} {MISS} {HIT}") == tried


def test_a_bout_refuses_orders_with_the_line_or_list_at_fault():
    strange = replace(BACKWARDS, strategy=(Move("Noogie", 1), *BACKWARDS.strategy))
    short = NamedList("main", BACKWARDS.strategy[1:])
    orders = Orders((strange, short), ("HP<9 use Back", "HP<9 use Front"))
    with pytest.raises(RuleError) as refusal:
        bout(cornered("A", orders=orders), wrestler("B"))
    assert list(refusal.value.problems) == [
        Says("A:", "two lists", '"main"'),
        Says("A:", '"Back"', '"Noogie"', "level 1", "main list"),
        Says("A:", '"main"', "lacks", "Move 15"),
        Says("A:", "line 2", "no list", '"Front"', "Main, Back, main"),
    ]
