"""A bounded search for the best opponents. It never changes what a team has on offer."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from league.booking.drawing import Lots
from league.booking.week import MOST_MATCHES_EACH, Talent, Week, may_meet, opponents, pairing
from legion.engine.match_types import MatchType

# Each fault outweighs any number of those below it. The last, at 1, is uneven extra work.
FORBIDDEN = 10**28
LEFT_OUT = 10**21
LEFT_OUT_AGAIN = 10**18
REMATCH = 10**14
TEAMS_MEET_AGAIN = 10**7

STEPS_TO_A_PLACE = 200
MOST_STEPS = 20_000
PATIENCE_TO_A_PLACE = 12


@dataclass(frozen=True, slots=True)
class Side:
    wrestlers: tuple[Talent, ...]
    is_ordered: bool = False
    """A captain's pair, which stays together."""


@dataclass(frozen=True, slots=True)
class Draft:
    """A match while the card is being worked out."""

    type: MatchType
    sides: tuple[Side, ...]
    is_ordered: bool = False
    """An accepted challenge, which stays as it is."""

    @property
    def line_up(self) -> tuple[tuple[Talent, ...], ...]:
        return tuple(side.wrestlers for side in self.sides)

    def with_side(self, number: int, side: Side) -> "Draft":
        return Draft(self.type, (*self.sides[:number], side, *self.sides[number + 1 :]))


class Tally:
    """The cost of a card, kept up to date as matches come and go."""

    def __init__(self, week: Week) -> None:
        self.cost = 0
        self._wrestlers_met = defaultdict(int, week.wrestlers_met)
        self._teams_met = defaultdict(int, week.teams_met)
        self._booked: Counter[int] = Counter()

    def count(self, match: Draft, step: int) -> None:
        """Put a match on the card (1) or take it off (-1)."""
        line_up = match.line_up
        # Taking a match off refunds what the last one put on was charged.
        back = min(step, 0)
        cost = 0
        for one, other in opponents(line_up):
            pair = pairing(one.id, other.id)
            cost += REMATCH * (self._wrestlers_met[pair] + back)
            self._wrestlers_met[pair] += step
            if not may_meet(one, other):
                cost += FORBIDDEN
        for number, side in enumerate(line_up):
            for across in line_up[:number]:
                if side[0].team is not None and across[0].team is not None:
                    pair = pairing(side[0].team, across[0].team)
                    cost += TEAMS_MEET_AGAIN * (self._teams_met[pair] + back)
                    self._teams_met[pair] += step
            if len(side) > 1 and side[0].id == side[1].id:
                cost += FORBIDDEN**2
            for wrestler in side:
                already = self._booked[wrestler.id] + back
                self._booked[wrestler.id] += step
                if already >= MOST_MATCHES_EACH:
                    cost += FORBIDDEN**2
                elif already:
                    cost += wrestler.matches
                else:
                    cost -= LEFT_OUT + LEFT_OUT_AGAIN * wrestler.sat_out
        self.cost += step * cost


class Search:
    """Tries one small change at a time, keeps any that is no worse, and shakes a stuck card."""

    def __init__(
        self, week: Week, card: Sequence[Draft], squads: Mapping[int, Sequence[Talent]], lots: Lots
    ) -> None:
        self._card, self._squads, self._lots = list(card), squads, lots
        self._tally = Tally(week)
        self._places: list[tuple[int, int]] = []
        self._alike: dict[MatchType | None, list[tuple[int, int]]] = defaultdict(list)
        for number, match in enumerate(card):
            self._tally.count(match, 1)
            if not match.is_ordered:
                places = [(number, side) for side in range(len(match.sides))]
                self._places += places
                self._alike[self._pool(match)] += places
        self._size = sum(len(card[match].sides[side].wrestlers) for match, side in self._places)
        self.steps = min(STEPS_TO_A_PLACE * self._size, MOST_STEPS)

    def best(self) -> list[Draft]:
        best, lowest, idle = list(self._card), self._tally.cost, 0
        for _ in range(self.steps):
            before = self._tally.cost
            undo = self._apply(self._change())
            is_stuck = idle > PATIENCE_TO_A_PLACE * self._size
            if self._tally.cost > before and is_stuck and self._tally.cost - before < FORBIDDEN * 9:
                idle = 0
            elif self._tally.cost > before:
                self._apply(undo)
            idle = 0 if self._tally.cost < before else idle + 1
            if self._tally.cost < lowest:
                best, lowest = list(self._card), self._tally.cost
        return best

    def _pool(self, match: Draft) -> MatchType | None:
        """Sides trade places within a type, which keeps their points. An undercard has none."""
        return match.type if self._squads else None

    def _apply(self, change: Mapping[int, Draft]) -> dict[int, Draft]:
        undo = {number: self._card[number] for number in change}
        for number, match in change.items():
            self._tally.count(self._card[number], -1)
            self._tally.count(match, 1)
            self._card[number] = match
        return undo

    def _change(self) -> dict[int, Draft]:
        number, corner = self._lots.pick(self._places)
        match = self._card[number]
        side = match.sides[corner]
        if side.is_ordered or not self._squads or self._lots.below(2):
            return self._trade_sides(number, corner)
        out = self._lots.pick(side.wrestlers)
        into = self._lots.pick(self._squads[out.team or 0])
        if into in side.wrestlers:
            return {}
        change = {number: match.with_side(corner, _swapped(side, out, into))}
        # Usually the two teammates trade places. Otherwise another of them wrestles twice.
        if self._lots.below(3) and (place := self._place_of(into)) and place[0] != number:
            other = self._card[place[0]]
            change[place[0]] = other.with_side(place[1], _swapped(other.sides[place[1]], into, out))
        return change

    def _trade_sides(self, number: int, corner: int) -> dict[int, Draft]:
        match = self._card[number]
        other_number, other_corner = self._lots.pick(self._alike[self._pool(match)])
        if other_number == number:
            return {}
        other = self._card[other_number]
        return {
            number: match.with_side(corner, other.sides[other_corner]),
            other_number: other.with_side(other_corner, match.sides[corner]),
        }

    def _place_of(self, wrestler: Talent) -> tuple[int, int] | None:
        for number, corner in self._places:
            side = self._card[number].sides[corner]
            if side.wrestlers[0] is wrestler or side.wrestlers[-1] is wrestler:
                return None if side.is_ordered else (number, corner)
        return None


def _swapped(side: Side, out: Talent, into: Talent) -> Side:
    return replace(side, wrestlers=tuple(into if one is out else one for one in side.wrestlers))
