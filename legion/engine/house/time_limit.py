"""A match that reaches its time limit is a draw among the sides still in it."""

from legion.engine.house.base import HouseMatch
from legion.engine.house.events import TimeExpired


class TimeLimit(HouseMatch):
    def turn(self) -> None:
        super().turn()
        if not self.is_over and self.turns == self.house.time_limit:
            self.is_over = True
            left = tuple(number for number, side in enumerate(self.sides) if side)
            self.note(TimeExpired(self.turns, left))
