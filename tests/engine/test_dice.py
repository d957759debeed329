from hashlib import sha256

import pytest

from legion.engine.dice import SeededDice
from legion.engine.errors import RuleError
from legion.engine.rolling import roll
from tests.engine.bouts import bout, wrestler


@pytest.mark.parametrize("sides", [1, 4, 6, 10, 100, 129, 250])
def test_seeded_dice_follow_the_published_recipe(sides):
    stream = b"".join(sha256(f"sémaine ★:{block}".encode()).digest() for block in range(12))
    expected = [byte % sides + 1 for byte in stream if byte < 256 - 256 % sides]
    dice = SeededDice("sémaine ★")
    assert [dice.roll(sides) for _ in expected] == expected


@pytest.mark.parametrize(
    ("dice", "message"),
    [
        ((6, 7), "Roll 2 is a d6, which can't show 7"),
        ((0,), "Roll 1 is a d6, which can't show 0"),
        ((6, 1, 1), "ran out: roll 4 needs a d4"),
        ((), "ran out: roll 1 needs a d6"),
        ((6, 1, 1, 4, 2, 2), "2 left over from roll 5"),
        ((6, 1, 1, 1, 0), "Roll 5 is a d100, which can't show 0. Write 00 as 100"),
    ],
)
def test_given_dice_that_do_not_fit_say_which_roll(dice, message):
    with pytest.raises(RuleError, match=message):
        roll(bout(wrestler("A"), wrestler("B", hp=4), dice=dice))


def test_a_bout_with_neither_seed_nor_dice_is_not_rolled():
    with pytest.raises(RuleError, match="needs a seed or dice"):
        roll(bout(wrestler("A"), wrestler("B")))
