"""Drawing lots with the engine's dice, so that a seed draws the same on every Python."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from legion.engine.dice import SeededDice

T = TypeVar("T")
_FACES = 256


class Lots:
    def __init__(self, seed: str) -> None:
        self._roll = SeededDice(seed).roll

    def below(self, count: int) -> int:
        if count <= _FACES:
            return self._roll(count) - 1
        while True:
            drawn = self.below(-(-count // _FACES)) * _FACES + self.below(_FACES)
            if drawn < count:
                return drawn

    def pick(self, things: Sequence[T]) -> T:
        return things[self.below(len(things))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        hat = list(things)
        return [hat.pop(self.below(len(hat))) for _ in range(len(hat))]
