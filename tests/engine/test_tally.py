import json

from legion.engine.bout_json import bout_from_json
from legion.engine.events import MoveTried
from legion.engine.rolling import roll
from legion.engine.tally import Tally, placing, tallies
from tests.support.bouts import bout_of, sheet_text


def test_the_rulebooks_example():
    bout = bout_from_json(json.loads(sheet_text("example/bout.json")))
    assert tallies(bout, roll(bout)) == {
        "OPH": Tally(dealt=7, taken=40, ring_time=15, deficit=33),
        "Citizen": Tally(0, 1, 40, 7, ring_time=15, finishers_tried=1, finishers_hit=1, deficit=7),
    }


def test_a_tag_side_has_one_wrestler_in_the_ring_on_every_turn():
    bouts = (json.loads(line)["bout"] for line in sheet_text("conformance.jsonl").splitlines())
    tags = [bout_from_json(bout) for bout in bouts if bout["type"] == "tag"]
    assert tags
    for bout in tags:
        result = roll(bout)
        tally = tallies(bout, result)
        turns = sum(isinstance(event, MoveTried) for event in result.events)
        assert sum(tally[w.name].ring_time for w in bout.sides[result.winner]) == turns


def test_a_battle_royal_places_the_winner_first_and_the_first_out_last():
    result = roll(bout_of(*"ABCDEF"))
    order = placing(result)
    assert sorted(order) == list("ABCDEF")
    assert (order[0], order[-1]) == (result.falls[-1].winner, result.falls[0].loser)
