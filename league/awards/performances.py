"""Marking each wrestler's performance in a roll. This is pure, and has no database.

Every mark is a share or has a low ceiling, so a longer or more crowded match has no more to give.
"""

from collections import Counter
from dataclasses import dataclass

from legion.engine.events import PinTried
from legion.engine.phrases import count_of
from legion.engine.tally import tallies
from legion.engine.transcript import Transcript

FOR_ALL_THE_DAMAGE = 40
FOR_A_WIN = 5
FOR_A_FINISHER = 8
FOR_A_KICK_OUT = 10
MOST_KICK_OUTS = 2
FOR_THE_GREATEST_COMEBACK = 20
# Otherwise one blow, by a partner who was hardly in the ring, would be a perfect match.
BENEFIT_OF_THE_DOUBT = 10
COMEBACK_WORTH_A_WORD = 10


@dataclass(frozen=True)
class Performance:
    marks: float
    citation: str
    """What earned them, in words."""


def performances_in(transcript: Transcript) -> dict[str, Performance]:
    """By name. Whoever was disqualified gets no marks."""
    bout, result = transcript.bout, transcript.result
    figures = tallies(bout, result)
    pins = (event for event in result.events if isinstance(event, PinTried))
    kick_outs = Counter(pin.victim for pin in pins if pin.count == 2)
    winners = {one.name for side in result.winning_sides for one in bout.sides[side]}
    thrown_out = {fall.loser for fall in result.falls if fall.by == "disqualification"}
    performances = {}
    for wrestler in bout.wrestlers:
        name, tally = wrestler.name, figures[wrestler.name]
        share = tally.dealt / (tally.dealt + tally.taken + BENEFIT_OF_THE_DOUBT)
        comeback = tally.deficit if name in winners else 0
        marks = (
            FOR_ALL_THE_DAMAGE * share
            + FOR_A_WIN * (name in winners)
            + FOR_A_FINISHER * bool(tally.finishers_hit)
            + FOR_A_KICK_OUT * min(kick_outs[name], MOST_KICK_OUTS)
            + FOR_THE_GREATEST_COMEBACK * min(comeback / wrestler.hp, 1)
        )
        marks *= name not in thrown_out
        deeds = [f"Dealt {tally.dealt} damage and took {tally.taken or 'none'}."]
        if times := kick_outs[name]:
            deeds.append(f"Survived {count_of(times, 'near fall')}.")
        if tally.finishers_hit:
            deeds.append("Hit the finisher.")
        if name in winners:
            is_comeback = comeback >= COMEBACK_WORTH_A_WORD
            deeds.append(f"Won from {comeback} HP behind." if is_comeback else "Won.")
        performances[name] = Performance(marks, " ".join(deeds))
    return performances
