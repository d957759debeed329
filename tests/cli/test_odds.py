import json
import re

import pytest

ODDS = ("odds", "oph.txt", "citizen.txt")


def test_json_counts_ten_thousand_matches_by_default(legion):
    status, out, err = legion(*ODDS, "--hp", 5, "--seed", "s", "--format", "json")
    odds = json.loads(out)
    assert (status, err) == (0, "")
    assert odds["matches"] == sum(odds["wins"]) == 10_000
    assert odds["margin"] == pytest.approx(0.0098, abs=0.0001)


def test_text_names_each_side_and_a_drawn_seed_repeats_it(legion):
    first = legion(*ODDS, "--matches", 200)
    assert re.match(r" *[\d.]+% +\d+  OPH\n *[\d.]+% +\d+  Citizen\nFrom 200 matches", first.out)
    assert legion(*ODDS, "--matches", 200, "--seed", first.err.split()[-1]).out == first.out


def test_a_cards_own_seed_is_used(legion, folder):
    bout = json.loads((folder / "card.json").read_text())[0]
    command = ("odds", "--card", "-", "--matches", 300)
    stdin = json.dumps(bout).encode()
    assert legion(*command, stdin=stdin) == legion(*command, "--seed", bout["seed"], stdin=stdin)


def test_a_cards_dice_are_set_aside_with_a_warning(legion):
    status, _, err = legion("odds", "--card", "rulebook-bout.json", "--matches", 5)
    assert status == 0
    assert "dice play no part" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("odds", "--card", "card.json"), "for one bout"),
        ((*ODDS, "--matches", 0), "from 1 to 100,000,000"),
        ((*ODDS, "--matches", "many"), "whole number"),
        ((*ODDS, "--jobs", 61), "from 1 to 60"),
    ],
)
def test_wrong_usage_is_refused(legion, arguments, message):
    status, out, err = legion(*arguments)
    assert (status, out) == (2, "")
    assert message in err
