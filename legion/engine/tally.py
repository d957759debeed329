"""Each wrestler's figures in one match, counted from its events."""

from dataclasses import dataclass

from legion.engine import events
from legion.engine.bout import Bout
from legion.engine.house.events import Bled, CaughtBreath, Hurt, Recovered
from legion.engine.match import FINISHER_HITS
from legion.engine.match_types import MatchType
from legion.engine.result import Result


@dataclass(slots=True)
class Tally:
    """Damage is HP really lost, so a blow counts for no more than the victim had left."""

    pinfalls: int = 0
    submissions: int = 0
    dealt: int = 0
    taken: int = 0
    ring_time: int = 0
    finishers_tried: int = 0
    finishers_hit: int = 0
    deficit: int = 0
    """In a singles match, the most HP by which they trailed, from the bell to the end."""


def tallies(bout: Bout, result: Result) -> dict[str, Tally]:
    tally = {wrestler.name: Tally() for wrestler in bout.wrestlers}
    hp = {wrestler.name: wrestler.hp for wrestler in bout.wrestlers}
    in_ring = set() if bout.type.form.tags else set(tally)
    is_singles = bout.type is MatchType.SINGLES
    if is_singles:
        _note_deficit(tally, hp)
    for event in result.events:
        match event:
            case events.Entered(wrestler):
                in_ring.add(wrestler)
            case events.Tagged(leaving, entering):
                in_ring ^= {leaving, entering}
            case events.MoveTried() | CaughtBreath():
                for name in in_ring:
                    tally[name].ring_time += 1
            case events.FinisherTried(attacker, roll=roll):
                tally[attacker].finishers_tried += 1
                tally[attacker].finishers_hit += roll in FINISHER_HITS
            case (
                events.Landed(striker, victim, hp_left=hp_left)
                | Hurt(striker, victim, hp_left=hp_left)
                | Bled(victim, striker, hp_left)
            ):
                tally[striker].dealt += hp[victim] - hp_left
                tally[victim].taken += hp[victim] - hp_left
                hp[victim] = hp_left
            case Recovered(wrestler, hp_left=hp_left):
                hp[wrestler] = hp_left
            case events.Fall(winner, loser, by):
                tally[winner].pinfalls += by == "pinfall"
                tally[winner].submissions += by == "submission"
                in_ring.discard(loser)
        if is_singles:
            _note_deficit(tally, hp)
    return tally


def _note_deficit(tally: dict[str, Tally], hp: dict[str, int]) -> None:
    most = max(hp.values())
    for name, left in hp.items():
        tally[name].deficit = max(tally[name].deficit, most - left)


def placing(result: Result) -> list[str]:
    """Best first: those left standing, by HP, and then the fallen, last out first."""
    fallen = [fall.loser for fall in reversed(result.falls)]
    standing = sorted(set(result.hp) - set(fallen), key=lambda name: (-result.hp[name], name))
    return standing + fallen
