"""What holds for every legal bout."""

import json
from dataclasses import replace

from hypothesis import HealthCheck, given, settings

from legion.engine import events
from legion.engine.bout_json import bout_from_json, bout_to_json
from legion.engine.dice import LoggedDice, SeededDice
from legion.engine.match import Match
from legion.engine.result import result_from_json, result_to_json
from legion.engine.rolling import roll
from tests.engine.bouts import legal_bouts

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)


@seeded
@given(legal_bouts())
def test_it_ends_with_a_fall_for_the_winning_side(bout):
    result = roll(bout)
    winners = {wrestler.name for wrestler in bout.sides[result.winner]}
    assert result.events[-1] == events.Won(result.winner)
    assert result.falls[-1].winner in winners
    if bout.elimination:
        assert set(result.hp) - {fall.loser for fall in result.falls} <= winners
    else:
        assert len(result.falls) == 1


@seeded
@given(legal_bouts())
def test_hp_never_rises_and_falls_only_by_the_damage_rolled(bout):
    result = roll(bout)
    hp = {wrestler.name: wrestler.hp for wrestler in bout.wrestlers}
    for event in result.events:
        if isinstance(event, events.Landed):
            assert event.hp_left == max(0, hp[event.victim] - event.roll) < hp[event.victim]
            hp[event.victim] = event.hp_left
    assert hp == result.hp


@seeded
@given(legal_bouts())
def test_it_replays_from_its_own_dice(bout):
    result = roll(bout)
    assert roll(replace(bout, seed=None, dice=tuple(value for _, value in result.dice))) == result


@seeded
@given(legal_bouts())
def test_every_die_appears_in_exactly_one_event(bout):
    result = roll(bout)
    shown = []
    for event in result.events:
        shown += [event.roll] if hasattr(event, "roll") else getattr(event, "rolls", ())
    assert shown == [value for _, value in result.dice]


@seeded
@given(legal_bouts())
def test_recording_changes_neither_the_winner_nor_the_dice(bout):
    result = roll(bout)
    dice = LoggedDice(SeededDice(bout.seed))
    assert Match(bout).play(dice) == result.winner
    assert tuple(dice.log) == result.dice


@seeded
@given(legal_bouts())
def test_a_reused_match_plays_like_a_fresh_one(bout):
    match = Match(bout, recording=True)
    match.play(SeededDice("an earlier match"))
    match.play(SeededDice(bout.seed))
    assert tuple(match.events) == roll(bout).events


@seeded
@given(legal_bouts())
def test_the_bout_and_its_result_survive_json(bout):
    result = roll(bout)
    assert bout_from_json(json.loads(json.dumps(bout_to_json(bout)))) == bout
    assert result_from_json(json.loads(json.dumps(result_to_json(result)))) == result
