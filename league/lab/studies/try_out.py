"""How builds fare in singles matches against some opponents, all on the same seeds.

The Lab's studies share their inputs: `builds` and `opponents` as JSON wrestlers, the rules as
`ring_rules` reads them, a `seed`, and a number of `matches`.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from math import ceil

from league.lab.studies.balance.figures import Figure, share
from league.lab.studies.ring_rules import rules_in
from league.lab.studies.study import Job, Json, Rounds, Study
from league.lab.studies.trials import Summary, Trial, roll_trials, total_of
from legion.engine.bout import Bout, Rules
from legion.engine.bout_json import wrestler_from_json
from legion.engine.match_types import MatchType
from legion.engine.odds import Odds
from legion.engine.wrestler import Wrestler


@dataclass(frozen=True, slots=True)
class Field:
    opponents: tuple[Wrestler, ...]
    rules: Rules

    @classmethod
    def of(cls, inputs: Json) -> "Field":
        return cls(tuple(map(wrestler_from_json, inputs["opponents"])), rules_in(inputs))

    def sample(self, most: int) -> "Field":
        """No more than so many, taken evenly from the lowest HP to the highest."""
        if len(self.opponents) <= most:
            return self
        by_hp = sorted(self.opponents, key=lambda one: one.hp)
        places = (int((number + 0.5) * len(by_hp) / most) for number in range(most))
        return replace(self, opponents=tuple(by_hp[place] for place in places))

    def trials(self, build: Wrestler, seed: str, matches: int) -> list[Trial]:
        """The matches are shared equally. Names are dropped, since the two may have the same."""
        each, ours = ceil(matches / len(self.opponents)), replace(build, name="Build")
        return [
            Trial(self._bout(ours, replace(theirs, name="Opponent")), f"{seed}/{number}", each)
            for number, theirs in enumerate(self.opponents)
        ]

    def work(self, build: Wrestler, matches: int) -> int:
        return sum(trial.work for trial in self.trials(build, "", matches))

    def face(
        self, builds: Sequence[Wrestler], seed: str, matches: int
    ) -> Generator[Sequence[Job], Sequence[Json], list[tuple[Summary, ...]]]:
        """One round: for each build, a summary for each opponent."""
        trials = [trial for build in builds for trial in self.trials(build, seed, matches)]
        summaries = yield from roll_trials(trials)
        size = len(self.opponents)
        return [tuple(summaries[at : at + size]) for at in range(0, len(summaries), size)]

    def _bout(self, ours: Wrestler, theirs: Wrestler) -> Bout:
        return Bout(MatchType.SINGLES, ((ours,), (theirs,)), rules=self.rules)


def builds_in(inputs: Json) -> list[Wrestler]:
    return [wrestler_from_json(build) for build in inputs["builds"]]


def record_of(summaries: Sequence[Summary]) -> list[int]:
    """Wins, losses and draws."""
    odds = total_of(summaries).odds
    return [*odds.wins, odds.draws]


def share_of(record: Sequence[int]) -> Figure:
    won, lost, drawn = record
    return share(Odds((won, lost), drawn))


def gap_between(one: Sequence[int], other: Sequence[int]) -> Figure:
    """How much more often one record wins than another. A draw is a half."""
    # Shared seeds only narrow the true margin, so taking the two as independent is cautious.
    return share_of(one) - share_of(other)


def _rounds(inputs: Json) -> Rounds:
    faced = yield from Field.of(inputs).face(builds_in(inputs), inputs["seed"], inputs["matches"])
    return {"builds": [_showing(summaries) for summaries in faced]}


def _showing(summaries: Sequence[Summary]) -> Json:
    total = total_of(summaries)
    return {
        "record": record_of(summaries),
        "pinfalls": list(total.pinfalls),
        "submissions": list(total.submissions),
        "disqualifications": list(total.disqualifications),
        "lengths": [list(pair) for pair in total.lengths.items()],
        "by_opponent": [record_of([summary]) for summary in summaries],
    }


def _work(inputs: Json) -> int:
    field = Field.of(inputs)
    return sum(field.work(build, inputs["matches"]) for build in builds_in(inputs))


TRY_OUT = Study("try-out", _rounds, _work)
