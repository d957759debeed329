"""What holds under any mix of house rules, and what must hold for good."""

import json
from dataclasses import replace
from hashlib import sha256
from typing import get_args

import pytest
from hypothesis import given, settings

from legion.engine import events
from legion.engine.bout import Bout
from legion.engine.bout_json import bout_from_json, bout_to_json
from legion.engine.dice import LoggedDice, SeededDice
from legion.engine.house.corner import Alignment, CardPreferences, Discard, NamedList, Orders
from legion.engine.house.events import Discarded, HouseEvent, TimeExpired
from legion.engine.house.rules import STARTER_REFEREES, Billing, CardRules
from legion.engine.match import Match
from legion.engine.match_types import MatchType
from legion.engine.moves import catalogue
from legion.engine.result import result_from_json, result_to_json
from legion.engine.rolling import match_for, roll
from legion.engine.tally import tallies
from legion.engine.transcript import Transcript
from tests.engine.bouts import bout, wrestler
from tests.engine.house.playing import cornered, house_bouts, under


@settings(max_examples=150)
@given(house_bouts())
@pytest.mark.slow
def test_it_ends_and_replays_exactly(bout):
    result = roll(bout)
    if result.winner is None:
        assert result.events[-1] == TimeExpired(bout.rules.house.time_limit, result.drawn_sides)
        assert len(result.drawn_sides) >= 2
    else:
        assert result.events[-1] == events.Won(result.winner)
        assert result.falls[-1].winner in {one.name for one in bout.sides[result.winner]}

    stored = bout_from_json(json.loads(json.dumps(bout_to_json(bout), sort_keys=True)))
    assert stored == bout
    assert result_from_json(json.loads(json.dumps(result_to_json(result)))) == result
    assert roll(replace(bout, seed=None, dice=tuple(value for _, value in result.dice))) == result

    reused, dice = match_for(bout), LoggedDice(SeededDice(bout.seed))
    reused.play(SeededDice("an earlier match"))
    assert (reused.play(dice), tuple(dice.log)) == (result.winner, result.dice)


@settings(max_examples=100)
@given(house_bouts())
def test_the_transcript_shows_every_die_and_every_change_of_hp(bout):
    result = roll(bout)
    lines = Transcript(bout, result).lines
    assert tuple((t.sides, t.value) for line in lines for t in line.throws) == result.dice
    hp = {one.name: one.hp for one in bout.wrestlers}
    hp |= {line.victim: line.hp_left for line in lines if line.victim}
    assert hp == result.hp
    figures = tallies(bout, result).values()
    assert sum(one.dealt for one in figures) == sum(one.taken for one in figures)


def test_with_none_on_it_is_the_standard_match_and_the_bout_says_nothing_of_them():
    plain = bout(wrestler("A"), wrestler("B"), seed="s")
    assert type(match_for(plain)) is Match
    assert bout_to_json(plain)["rules"] == {"check": "lowest", "version": 1}
    heel = cornered("A", alignment=Alignment.HEEL, manager=True, rank=4)
    assert roll(bout(heel, wrestler("B"), seed="s")) == roll(plain)


def _pinned_bouts():
    line_ups = {"singles": [1, 1], "tag": [2, 2], "tornado": [2, 2], "battle-royal": [1] * 5}
    for number in range(240):
        kind = list(line_ups)[number % 4]
        sides, count = [], number
        for side, size in enumerate(line_ups[kind]):
            sides.append([])
            for place in range(size):
                count += 1
                moves = [(move.name, move.level) for move in catalogue()[count % 9 :: 9][:15]]
                one = cornered(f"W{side}{place}", 50 + count % 4 * 10, moves=moves)
                order = list(Discard)[count % 7 :]
                corner = replace(
                    one.corner,
                    alignment=list(Alignment)[count % 3],
                    manager=count % 5 == 0,
                    defending=count % 7 == 0,
                    cards=CardPreferences(discards=tuple(order)),
                    orders=Orders((NamedList("Late", one.strategy[::-1]),), ("HP<=30 use Late",)),
                )
                sides[-1].append(replace(one, corner=corner))
        yield under(
            Bout(MatchType(kind), tuple(map(tuple, sides)), number % 3 == 0, seed=str(number)),
            cards=CardRules(billing=Billing.MAIN_EVENT, feud=True),
            referees=STARTER_REFEREES,
            time_limit=60,
            orders=True,
            stamina=number % 5 > 0,
            conditions=number % 7 > 0,
            arena=True,
        )


def test_stored_bouts_keep_their_dice_events_and_wording_for_good():
    digest, seen = sha256(), set()
    for one in _pinned_bouts():
        result = roll(one)
        digest.update(json.dumps([bout_to_json(one), result_to_json(result)]).encode())
        digest.update(Transcript(one, result).text().encode())
        seen |= {type(event) for event in result.events} | {result.by}
        seen |= {event.use for event in result.events if isinstance(event, Discarded)}
    assert seen >= {*get_args(HouseEvent), *Discard, "draw", "disqualification"}
    assert digest.hexdigest() == "808f088ad4a56b0a29a52f384ffe47cab1ff509dcff23a2f647198718039cdad"
