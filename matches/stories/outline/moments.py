"""A match's events, as the moments that a commentator would call, each with a weight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from legion.engine import events
from legion.engine.house import events as house
from legion.engine.house.corner import Discard
from legion.engine.match import DANGER_HP

Kind = Literal[
    "hit",
    "spell",
    "reversal",
    "fumble",
    "tag",
    "finisher",
    "finisher missed",
    "finisher reversed",
    # Under house rules:
    "card",
    "discard",
    "breath",
    "plan",
    "foul",
    "time",
]

_BIG_HIT = 8
_SHORTEST_SPELL = 3
_WEIGHT_OF: dict[Kind, int] = {
    "reversal": 3,
    "fumble": 4,
    "tag": 8,
    "finisher": 25,
    "finisher missed": 13,
    "finisher reversed": 18,
    "card": 14,
    "discard": 10,
    "breath": 5,
    "plan": 5,
}
_OWN_MOMENT = (Discard.SURE_THING, Discard.DOUBLE_TEAM, Discard.JUICED)
"""The other discards answer a blow, and are told with it."""


class Aside(NamedTuple):
    """A sentence more on a moment."""

    stock: str
    a: str
    b: str


@dataclass(slots=True, eq=False)
class Moment:
    kind: Kind
    doer: str
    other: str
    moves: list[str] = field(default_factory=list)
    damage: int = 0
    hurt: bool = False
    """It left `other` in danger."""
    near_fall: bool = False
    fall: events.FallKind | None = None
    replacement: str = ""
    how: str = ""
    """A card's effect, or a discard's use."""
    asides: list[Aside] = field(default_factory=list)

    @property
    def weight(self) -> int:
        damage = self.damage // 2 + 6 if self.kind == "spell" else self.damage
        drama = 10 * self.near_fall + 2 * self.hurt + 8 * len(self.asides)
        return _WEIGHT_OF.get(self.kind, 0) + damage + drama


def moments_in(happenings: Sequence[events.Event]) -> list[Moment]:
    return list(_with_spells(_one_by_one(happenings)))


def _one_by_one(happenings: Sequence[events.Event]) -> list[Moment]:
    moments: list[Moment] = []
    for event in happenings:
        match event:
            case events.MoveTried(attacker, target, move):
                moments.append(Moment("hit", attacker, target, [move]))
            case events.FinisherTried(attacker, target, move):
                moments.append(Moment("finisher", attacker, target, [move]))
            case events.Failed():
                _fail(moments, is_reversed=event.reversed)
            case events.Landed():
                moments[-1].damage, moments[-1].hurt = event.roll, event.hp_left <= DANGER_HP
            case events.PinTried():
                moments[-1].near_fall = event.count == 2
            case events.Fall(winner, loser, "disqualification"):
                moments.append(Moment("foul", winner, loser, fall=event.by))
            case events.Fall():
                moments[-1].fall = event.by
            case events.MissedThrice(attacker, taken_by):
                moments.append(Moment("fumble", taken_by, attacker))
            case events.Tagged(leaving, entering):
                moments.append(Moment("tag", leaving, entering))
            case events.Entered(wrestler, replacing) if replacing:
                moments[-1].replacement = wrestler
            case _:
                _under_house_rules(moments, event)
    return moments


def _under_house_rules(moments: list[Moment], event: events.Event) -> None:
    match event:
        case house.CardPlayed(wrestler, foe, card, effect):
            moments.append(Moment("card", wrestler, foe, [card], how=effect))
        case house.Discarded(wrestler, foe, use=use) if use in _OWN_MOMENT:
            moments.append(Moment("discard", wrestler, foe, how=use))
        case house.CaughtBreath(wrestler, move):
            moments.append(Moment("breath", wrestler, "", [move]))
        case house.SwitchedList(wrestler):
            moments.append(Moment("plan", wrestler, ""))
        case house.TimeExpired():
            moments.append(Moment("time", "", ""))
        case house.Hurt():
            moments[-1].damage = event.roll
        case _ if aside := _aside_on(event):
            moments[-1].asides.append(aside)


def _aside_on(event: events.Event) -> Aside | None:
    match event:
        case house.Discarded(wrestler, foe, use=use) if use != Discard.PIN_SAVE:
            return Aside(f"discard {use}", wrestler, foe)
        case house.PinSaveTried(wrestler, partner, saved=True):
            return Aside("discard pin-save", partner, wrestler)
        case house.LuckTried(wrestler, "advantage", roll, needed):
            return Aside("seized" if roll >= needed else "not seized", wrestler, "")
        case house.Marked(wrestler, by, mark):
            return Aside(f"marked {mark}", by, wrestler)
        case house.Fouled(wrestler, referee):
            return Aside("foul seen" if event.seen else "foul missed", referee, wrestler)
        case house.Warned(wrestler):
            return Aside("warned", "", wrestler)
    return None


def _fail(moments: list[Moment], *, is_reversed: bool) -> None:
    tried = moments.pop()
    is_finisher = tried.kind == "finisher"
    if is_reversed:
        kind: Kind = "finisher reversed" if is_finisher else "reversal"
        moments.append(Moment(kind, tried.other, tried.doer, tried.moves))
    elif is_finisher:
        moments.append(Moment("finisher missed", tried.doer, tried.other, tried.moves))


def _with_spells(moments: Sequence[Moment]) -> Iterator[Moment]:
    """A run of one wrestler's lesser moves is one moment, with the best three of them."""
    for doer, alike in groupby(moments, lambda moment: _is_routine(moment) and moment.doer):
        run = list(alike)
        if not doer or len(run) < _SHORTEST_SPELL:
            yield from run
            continue
        best = sorted(run, key=lambda hit: -hit.damage)[:3]
        moves = list(dict.fromkeys(hit.moves[0] for hit in run if hit in best))
        victim = run[0].other if len({hit.other for hit in run}) == 1 else ""
        yield Moment("spell", run[0].doer, victim, moves, sum(hit.damage for hit in run))


def _is_routine(moment: Moment) -> bool:
    is_notable = moment.near_fall or moment.fall or moment.asides or moment.damage > _BIG_HIT
    return moment.kind == "hit" and not is_notable
