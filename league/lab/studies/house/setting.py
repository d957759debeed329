"""The rules, HP and caps that an estimate is for, and the made-up wrestlers that it rolls."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from league.lab.studies.balance.builds import Build, levels_by_promise, moves_of
from league.lab.studies.orders import leaning_on, neutral_order, with_moves
from league.lab.studies.ring_rules import rules_as_inputs, rules_in
from league.lab.studies.study import Json
from legion.engine.bout import Rules
from legion.engine.house.rules import HouseRules
from legion.engine.legality import MAX_LIST, MOVES_KNOWN
from legion.engine.moves import MOVE_LEVELS, Move
from legion.engine.wrestler import Wrestler


@dataclass(frozen=True, slots=True)
class Setting:
    rules: Rules
    hp: int
    caps: Mapping[int, int]

    @classmethod
    def of(cls, inputs: Json) -> "Setting":
        caps = {int(level): most for level, most in inputs["caps"].items()}
        return cls(rules_in(inputs), inputs["hp"], caps)

    @property
    def inputs(self) -> Json:
        caps = {str(level): most for level, most in self.caps.items() if most < MOVES_KNOWN}
        return {**rules_as_inputs(self.rules), "hp": self.hp, "caps": caps}

    def under(self, house: HouseRules) -> "Setting":
        return replace(self, rules=replace(self.rules, house=house))

    @property
    def levels(self) -> list[int]:
        return [level for level in MOVE_LEVELS if self.caps.get(level) != 0]

    def ranked_levels(self, build: Build) -> list[int]:
        return levels_by_promise(build, self.rules.check, self.caps)

    def mixed_list(self) -> tuple[Move, ...]:
        """As many moves of each level as of any other, so far as the caps allow."""
        moves = (
            moves_of(level)[number]
            for number in range(MOVES_KNOWN)
            for level in MOVE_LEVELS
            if number < self.caps.get(level, MOVES_KNOWN)
        )
        return neutral_order(islice(moves, MOVES_KNOWN))

    def mixed_list_led_by(self, levels: Sequence[int]) -> tuple[Move, ...]:
        """The same moves, with the repeats going to the first of these levels."""
        moves = self.mixed_list()
        known = Counter(move.level for move in moves)
        return with_moves(leaning_on([levels[0]] * MAX_LIST, levels, known), moves)

    def wrestler(self, build: Build, strategy: tuple[Move, ...] = ()) -> Wrestler:
        return Wrestler("Wrestler", self.hp, *build, "Finisher", strategy or self.mixed_list())
