"""Big moves leave their tags on the crowd, the ropes and the ringside."""

from dataclasses import replace
from enum import StrEnum

from legion.engine.fighter import Fighter, PlannedMove
from legion.engine.house.base import HouseMatch
from legion.engine.house.events import ArenaChanged

POINTS_BY_LEVEL = {4: 1, 5: 2}
FINISHER_POINTS = 3
POINTS_FOR_STRENGTH = (1, 3, 6, 10, 15)
"""Each step up takes more than the last, so that the stuff of legend is rare."""
TELLING_STRENGTH = 3
WRECKED_RINGSIDE_DIE = 12


class Tag(StrEnum):
    CHEERS = "cheers"
    BOOS = "boos"
    ROPES = "ropes"
    RINGSIDE = "ringside"


_OPPOSED = {Tag.CHEERS: Tag.BOOS, Tag.BOOS: Tag.CHEERS}


def _reaction_to(fighter: Fighter) -> Tag:
    return Tag.BOOS if fighter.wrestler.corner.is_heel else Tag.CHEERS


class Arena(HouseMatch):
    def reset(self) -> None:
        super().reset()
        self.points = dict.fromkeys(Tag, 0)
        self.big_moves: list[tuple[Fighter, str, Tag, int]] = []
        self.feed_off_the_crowd()

    def strength(self, tag: Tag) -> int:
        return sum(self.points[tag] >= needed for needed in POINTS_FOR_STRENGTH)

    # Leaving tags

    def check(self, attacker: Fighter, target: Fighter, planned: PlannedMove) -> bool:
        lands = super().check(attacker, target, planned)
        if points := POINTS_BY_LEVEL.get(planned.move.level):
            missed = Tag.ROPES if planned.move.level == 5 else Tag.RINGSIDE
            tag = _reaction_to(attacker) if lands else missed
            self.big_moves.append((attacker, planned.move.name, tag, points))
        return lands

    def finisher(self, striker: Fighter, victim: Fighter) -> None:
        # A reversal may chain into further finishers, of either wrestler, before this returns.
        place, this_try = len(self.big_moves), striker.finisher_tries + 1
        super().finisher(striker, victim)
        has_hit = striker.finisher_hit and striker.finisher_tries == this_try
        tag = _reaction_to(striker) if has_hit else Tag.RINGSIDE
        self.big_moves.insert(place, (striker, striker.finisher, tag, FINISHER_POINTS))

    def end_turn(self, attacker: Fighter, target: Fighter) -> None:
        for big_move in self.big_moves:
            self.add_points(*big_move)
        self.big_moves.clear()
        super().end_turn(attacker, target)

    def add_points(self, fighter: Fighter, move: str, tag: Tag, points: int) -> None:
        before = {one: self.strength(one) for one in Tag}
        if opposed := _OPPOSED.get(tag):
            cancelled = min(points, self.points[opposed])
            self.points[opposed] -= cancelled
            points -= cancelled
        self.points[tag] = min(self.points[tag] + points, POINTS_FOR_STRENGTH[-1])
        if changed := [one for one in (tag, opposed) if one and self.strength(one) != before[one]]:
            # When the crowd changes sides, its new mood is the news.
            news = changed[0]
            self.note(ArenaChanged(news.value, self.strength(news), fighter.name, move))
            self.feed_off_the_crowd()

    # What a strong tag does

    def feed_off_the_crowd(self) -> None:
        for fighter in self.fighters:
            has_the_crowd = self.strength(_reaction_to(fighter)) >= TELLING_STRENGTH
            fighter.defence = fighter.wrestler.defence + has_the_crowd

    def next_move(self, attacker: Fighter, target: Fighter) -> PlannedMove:
        planned = super().next_move(attacker, target)
        if planned.move.level == 5 and self.strength(Tag.ROPES) >= TELLING_STRENGTH:
            return replace(planned, thresholds=tuple(max(1, n - 1) for n in planned.thresholds))
        if planned.move.level == 4 and self.strength(Tag.RINGSIDE) >= TELLING_STRENGTH:
            return replace(planned, damage_die=WRECKED_RINGSIDE_DIE)
        return planned
