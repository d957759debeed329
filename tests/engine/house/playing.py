"""Playing the start of a bout with scripted dice, and any mix of house rules for Hypothesis."""

from contextlib import suppress
from dataclasses import replace

from hypothesis import strategies as st

from legion.engine.house.corner import (
    Alignment,
    CardPreferences,
    Corner,
    Discard,
    Fouls,
    NamedList,
    Orders,
)
from legion.engine.house.deck import STARTER_DECK, Card, Effect, Holder, When
from legion.engine.house.legality import deck_problems
from legion.engine.house.rules import STARTER_REFEREES, Billing, CardRules, HouseRules
from legion.engine.moves import Move
from legion.engine.result import Result
from legion.engine.rolling import match_for
from legion.engine.transcript import Transcript
from tests.engine.bouts import legal_bouts, wrestler


class _OutOfDiceError(Exception):
    pass


class _Script:
    def __init__(self, script):
        self.left = [tuple(map(int, die[1:].split("="))) for die in script.split()]

    def roll(self, sides):
        if not self.left:
            raise _OutOfDiceError
        expected, value = self.left.pop(0)
        assert sides == expected, f"The match rolled a d{sides} before {self.left}."
        return value

    def finish(self):
        assert not self.left


def under(bout, **house):
    return replace(bout, rules=replace(bout.rules, house=HouseRules(**house)))


def cornered(name, *arguments, moves=(), champion=False, level=1, rank=None, **corner):
    """`moves` open the list, and the rest are at `level`. `rank` is the wrestler's own level."""
    plain = wrestler(name, *arguments, level=level, champion=champion)
    strategy = (*(Move(*move) for move in moves), *plain.strategy[len(moves) :])
    return replace(plain, strategy=strategy, corner=Corner(level=rank, **corner))


def holding(*hands, deck=STARTER_DECK, feud=False):
    return CardRules(deck, feud=feud, hands=tuple(map(tuple, hands)))


def play(bout, script):
    """`script` reads "d10=3 d4=2". Play stops where it ends, and every die must be as it says."""
    match = match_for(bout, recording=True)
    with suppress(_OutOfDiceError):
        match.play(_Script(script))
    result = Result(match.winner, (), {}, (), tuple(match.events))
    transcript = Transcript(bout, result)
    match.lines = [transcript.line_text(line) for line in transcript.lines]
    match.needed = [
        t.needed for line in transcript.lines for t in line.throws if t.purpose == "check"
    ]
    match.hp = {fighter.name: fighter.hp for fighter in match.fighters}
    return match


@st.composite
def _cards(draw, name):
    effect = draw(st.sampled_from(Effect))
    amount = draw(st.sampled_from(effect.amounts or [0]))
    holder = draw(st.just(Holder.ANYONE) | st.sampled_from(Holder))
    when, dirty = draw(st.sampled_from(When)), draw(st.booleans())
    return Card(name, when, effect, amount, holder, dirty, draw(st.integers(1, 5)))


@st.composite
def _card_rules(draw):
    made = [draw(_cards(f"Card {number}")) for number in range(draw(st.integers(0, 8)))]
    deck = tuple(card for card in made if not list(deck_problems([card]))) or STARTER_DECK
    return CardRules(deck, draw(st.sampled_from(Billing)), draw(st.booleans()))


_CASES = [
    "case: HP<=30 FOE>20 use Other",
    "case: TURN>3 use Other",
    "case: MISSES=1 use Main",
    "case: FINISHER=spent TYPE!=tag use Other",
]


@st.composite
def _corners(draw, strategy):
    discards = draw(st.permutations(list(Discard)))[: draw(st.integers(0, 7))]
    return Corner(
        draw(st.sampled_from(Alignment)),
        draw(st.booleans()),
        draw(st.booleans()),
        draw(st.none() | st.integers(1, 4)),
        CardPreferences(
            draw(st.none() | st.sampled_from(Fouls)),
            draw(st.sampled_from([(), ("Card 0", "Low Blow")])),
            tuple(discards),
        ),
        Orders(
            (NamedList("Other", strategy[::-1]),),
            tuple(draw(st.lists(st.sampled_from(_CASES), max_size=3))),
        ),
    )


@st.composite
def house_bouts(draw):
    bout = draw(legal_bouts())
    sides = tuple(
        tuple(replace(one, corner=draw(_corners(one.strategy))) for one in side)
        for side in bout.sides
    )
    return under(
        replace(bout, sides=sides),
        cards=draw(_card_rules() | st.none()),
        referees=STARTER_REFEREES[draw(st.integers(0, 3)) :],
        time_limit=draw(st.none() | st.integers(5, 80)),
        **{rule: draw(st.booleans()) for rule in ("orders", "stamina", "conditions", "arena")},
    )
