import json

import pytest

from legion.engine.bout_json import bout_from_json
from legion.engine.events import Fall
from legion.engine.result import result_to_json
from legion.engine.rolling import roll
from tests.engine.bouts import DATA, bout, example_json, wrestler

KNOWN = [json.loads(line) for line in (DATA / "conformance.jsonl").read_bytes().splitlines()]


def test_citizen_wins_the_rulebooks_example_by_submission():
    result = roll(bout_from_json(example_json()))
    assert result.winner == 1
    assert result.falls == (Fall("Citizen", "OPH", "submission"),)
    assert result.hp == {"OPH": 0, "Citizen": 33}


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["bout"]["seed"])
def test_a_conformance_bout_gives_its_result_and_its_dice(known):
    result = result_to_json(roll(bout_from_json(known["bout"])))
    del result["events"]
    assert result == known["result"]


def test_the_largest_battle_royal_eliminates_all_but_one():
    result = roll(bout(*(wrestler(f"W{number}", hp=250) for number in range(100)), seed="big"))
    survivors = set(result.hp) - {fall.loser for fall in result.falls}
    assert len(result.falls) == 99
    assert survivors == {f"W{result.winner}"}
