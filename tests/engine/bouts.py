"""Wrestlers and bouts for tests: plain ones to build by hand, and any legal one for Hypothesis."""

import json
from pathlib import Path

from hypothesis import strategies as st

from legion.engine.bout import Bout, Rules
from legion.engine.checks import Check
from legion.engine.match_types import MatchType
from legion.engine.moves import Move
from legion.engine.wrestler import Wrestler

DATA = Path(__file__).parent.parent / "data"


def example_json():
    return json.loads((DATA / "example" / "bout.json").read_text(encoding="utf-8"))


def wrestler(name, hp=60, attributes=(5, 5, 4), level=1, champion=False):
    """By default DEF is 4, and every move lands on 5 or less and does a d4."""
    moves = tuple(Move(f"Move {number}", level) for number in range(1, 16))
    return Wrestler(name, hp, *attributes, f"{name}'s Finisher", moves, champion)


def bout(*sides, match_type=None, check=Check.LOWEST, **rest):
    """A side is a wrestler or a list of them."""
    sides = tuple(tuple(side) if isinstance(side, list) else (side,) for side in sides)
    match_type = MatchType(match_type or MatchType.natural_for([len(side) for side in sides]))
    return Bout(match_type, sides, rules=Rules(Check(check)), **rest)


@st.composite
def _wrestlers(draw, name):
    levels = draw(st.lists(st.integers(1, 5), min_size=1, max_size=5))
    moves = [Move(f"Move {number}", levels[number % len(levels)]) for number in range(15)]
    return Wrestler(
        name,
        draw(st.integers(1, 250) | st.sampled_from([1, 30, 31, 60, 250])),
        *draw(st.tuples(*[st.integers(1, 8)] * 3)),
        "Finisher",
        tuple(moves + moves[: draw(st.integers(0, 15))]),
        draw(st.booleans()),
    )


@st.composite
def legal_bouts(draw):
    sizes = draw(
        st.lists(st.just(1), min_size=2, max_size=8)
        | st.lists(st.integers(1, 3), min_size=2, max_size=4)
    )
    return Bout(
        draw(st.sampled_from([kind for kind in MatchType if kind.fits(sizes)])),
        tuple(
            tuple(draw(_wrestlers(f"W{side}.{place}")) for place in range(size))
            for side, size in enumerate(sizes)
        ),
        draw(st.none() | st.booleans()),
        Rules(draw(st.sampled_from(Check))),
        seed=draw(st.text(max_size=12)),
    )
