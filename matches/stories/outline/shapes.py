"""What kind of story a match turned out to be."""

from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise

from legion.engine.events import Landed
from legion.engine.transcript import Transcript
from matches.stories.outline.moments import Moment

_QUICK_BLOWS = 8
_SQUASH_SHARE = 0.82
_FAR_BEHIND = 0.25
_UPSET_RATIO = 1.15
_SEE_SAW_TURNS = 7
_EVENER = 5
"""Added to both sides, so that the first blow or two make no great lead."""


def shape_of(transcript: Transcript) -> str:
    bout, result = transcript.bout, transcript.result
    if result.winner is None:
        return "draw"
    if result.by == "disqualification":
        return "foul"
    blows = [event for event in result.events if isinstance(event, Landed)]
    if len(blows) <= _QUICK_BLOWS:
        return "quick"
    if len(bout.sides) > 2:
        return "survival" if bout.elimination else "scramble"
    winners = set(transcript.winners)
    full = [
        sum(w.hp for w in bout.wrestlers if (w.name in winners) is won) for won in (True, False)
    ]
    taken, dealt, worst = 0, 0, 0.0
    for blow in blows:
        taken += blow.roll * (blow.victim in winners)
        dealt += blow.roll * (blow.victim not in winners)
        worst = max(worst, taken / full[0] - dealt / full[1])
    turns = sum((a.victim in winners) != (b.victim in winners) for a, b in pairwise(blows))
    shapes = {
        "squash": dealt >= _SQUASH_SHARE * (dealt + taken),
        "upset": full[1] >= _UPSET_RATIO * full[0],
        "theft": taken > dealt,
        "comeback": worst >= _FAR_BEHIND,
        "see-saw": turns >= _SEE_SAW_TURNS,
    }
    return next((shape for shape, fits in shapes.items() if fits), "grind")


def shares_of(moments: Sequence[Moment], side: Collection[str]) -> list[float]:
    """After each moment, how much of the damage so far that side has done."""
    theirs = accumulate(moment.damage * (moment.doer in side) for moment in moments)
    totals = accumulate(moment.damage for moment in moments)
    return [
        (part + _EVENER) / (total + 2 * _EVENER) for part, total in zip(theirs, totals, strict=True)
    ]


def turns_in(moments: Sequence[Moment]) -> int:
    """How often the advantage changed hands."""
    return sum(moment.kind in ("reversal", "fumble", "finisher reversed") for moment in moments)
