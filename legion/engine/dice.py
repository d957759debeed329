"""Where a match's dice come from: a seed, or a list of values rolled at a table."""

import secrets
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import chain, count
from typing import Protocol

from legion.engine.errors import RuleError


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """The next value, from 1 to `sides`."""

    def finish(self) -> None:
        """Called once, when the match is over."""


def fresh_seed() -> str:
    return secrets.token_hex(8)


class SeededDice:
    """Dice cut from the SHA-256 of `<seed>:0`, `<seed>:1` and so on."""

    __slots__ = ("_bytes",)

    def __init__(self, seed: str) -> None:
        self._bytes: Iterator[int] = chain.from_iterable(
            sha256(f"{seed}:{block}".encode()).digest() for block in count()
        )

    def roll(self, sides: int) -> int:
        # Bytes past the last whole multiple of `sides` would favour the low faces.
        fair_limit = 256 - 256 % sides
        byte = next(self._bytes)
        while byte >= fair_limit:
            byte = next(self._bytes)
        return byte % sides + 1

    def finish(self) -> None:
        """A stream never has values left over."""


class GivenDice:
    """Dice whose values are known already. They must fit the match exactly."""

    def __init__(self, values: Sequence[int]) -> None:
        self._values = values
        self._used = 0

    def roll(self, sides: int) -> int:
        number = self._used + 1
        if number > len(self._values):
            raise RuleError(f"The dice ran out: roll {number} needs a d{sides}.")
        value = self._values[self._used]
        if not 1 <= value <= sides:
            hint = " Write 00 as 100." if (sides, value) == (100, 0) else ""
            raise RuleError(f"Roll {number} is a d{sides}, which can't show {value}.{hint}")
        self._used = number
        return value

    def finish(self) -> None:
        if spare := len(self._values) - self._used:
            raise RuleError(
                f"The match ended at roll {self._used}, with {spare} left over "
                f"from roll {self._used + 1} on."
            )


class LoggedDice:
    """Other dice, with a note of every roll as (sides, value)."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.log: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        value = self._dice.roll(sides)
        self.log.append((sides, value))
        return value

    def finish(self) -> None:
        self._dice.finish()
