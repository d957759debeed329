"""A bracket: a pure function of the entrants' ranks and of who has beaten whom."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

_LAST_ROUNDS = ("Final", "Semi-final", "Quarter-final")


@dataclass(frozen=True)
class Win:
    """It decides its tie only while the bracket brings these same two together there."""

    tie: int
    winner: int
    loser: int


@dataclass(frozen=True)
class Berth:
    """One half of a tie. With neither a wrestler nor a tie to wait for, it is empty."""

    wrestler: int | None = None
    awaits: int | None = None


EMPTY = Berth()


@dataclass(frozen=True)
class Tie:
    number: int
    """From 1, down each round in turn."""
    round: int
    name: str
    berths: tuple[Berth, Berth]
    win: Win | None = None

    @property
    def pair(self) -> frozenset[int]:
        return frozenset(berth.wrestler for berth in self.berths if berth.wrestler is not None)

    @property
    def is_bye(self) -> bool:
        return EMPTY in self.berths

    @property
    def is_ready(self) -> bool:
        """Both wrestlers are known, and neither has won it."""
        return len(self.pair) == 2 and self.win is None

    @property
    def onward(self) -> Berth:
        """What it hands to the next round."""
        if self.is_bye:
            return self.berths[self.berths[0] == EMPTY]
        return Berth(self.win.winner) if self.win else Berth(awaits=self.number)


@dataclass(frozen=True)
class Bracket:
    rounds: Sequence[Sequence[Tie]]

    @property
    def ties(self) -> list[Tie]:
        return [tie for ties in self.rounds for tie in ties]

    @property
    def winner(self) -> int | None:
        return self.rounds[-1][0].onward.wrestler

    @property
    def due(self) -> list[Tie]:
        """The ties that are ready, leaving those of a round until the one before is under way."""
        due = []
        for ties in self.rounds:
            due += [tie for tie in ties if tie.is_ready]
            if not (any(tie.win for tie in ties) or all(tie.is_bye for tie in ties)):
                break
        return due

    @property
    def rounds_left(self) -> int:
        return sum(any(not (tie.win or tie.is_bye) for tie in ties) for ties in self.rounds)


def round_count(size: int) -> int:
    return (size - 1).bit_length()


def final_number(size: int) -> int:
    return (1 << round_count(size)) - 1


def round_name(number: int, rounds: int) -> str:
    to_go = rounds - number
    if to_go >= len(_LAST_ROUNDS):
        return f"Round {number}"
    return _LAST_ROUNDS[to_go] + ("s" if to_go else "")


def _tie_name(round_number: int, rounds: int, place: int) -> str:
    to_go = rounds - round_number
    if to_go >= len(_LAST_ROUNDS):
        return f"Round {round_number}, tie {place}"
    return f"{_LAST_ROUNDS[to_go]} {place}" if to_go else _LAST_ROUNDS[0]


def ranks_from_the_top(rounds: int) -> list[int]:
    """The best meets the worst, so the byes go to the best, and 1 can meet 2 only in the final."""
    ranks = [1]
    for _ in range(rounds):
        ranks = [one for rank in ranks for one in (rank, 2 * len(ranks) + 1 - rank)]
    return ranks


def fill_in(size: int, by_rank: Mapping[int, int], wins: Iterable[Win]) -> Bracket:
    """Of several wins in one tie between the same two wrestlers, the first stands."""
    first: dict[tuple[int, frozenset[int | None]], Win] = {}
    for win in wins:
        first.setdefault((win.tie, frozenset((win.winner, win.loser))), win)
    count = round_count(size)
    berths = [Berth(by_rank.get(rank)) for rank in ranks_from_the_top(count)]
    rounds: list[list[Tie]] = []
    number = 0
    for round_number in range(1, count + 1):
        ties = []
        for place, pair in enumerate(zip(berths[::2], berths[1::2], strict=True), start=1):
            number += 1
            decider = first.get((number, frozenset(berth.wrestler for berth in pair)))
            name = _tie_name(round_number, count, place)
            ties.append(Tie(number, round_number, name, pair, decider))
        rounds.append(ties)
        berths = [tie.onward for tie in ties]
    return Bracket(rounds)


def lot_of(draw_seed: str, wrestler: int) -> str:
    """A draw ranks the lowest lot first. It is a plain SHA-256, so that anyone can check it."""
    return sha256(f"{draw_seed} {wrestler}".encode()).hexdigest()
