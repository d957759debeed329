"""Rolling a bout many times, and counting how it went."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import ceil
from typing import get_args

from league.lab.studies.ring_rules import work_factor
from league.lab.studies.study import MOST_WORK_TO_A_JOB, Job, Json, Rounds, Study, packed
from legion.engine.bout import Bout
from legion.engine.bout_json import bout_from_json, bout_to_json
from legion.engine.dice import SeededDice
from legion.engine.events import FallKind
from legion.engine.odds import Odds
from legion.engine.rolling import match_for

_HP_IN_A_SINGLES_MATCH = 120


@dataclass(frozen=True, slots=True)
class Trial:
    """Match i has the seed `<seed>/<i>`, as in `legion odds`, so two trials can share dice."""

    bout: Bout
    seed: str
    matches: int

    @property
    def work(self) -> int:
        hp = sum(wrestler.hp for wrestler in self.bout.wrestlers)
        return ceil(self.matches * hp * work_factor(self.bout.rules.house) / _HP_IN_A_SINGLES_MATCH)


@dataclass(frozen=True, slots=True)
class Summary:
    pinfalls: tuple[int, ...]
    """Matches that each side won that way."""
    submissions: tuple[int, ...]
    disqualifications: tuple[int, ...]
    lengths: dict[int, int]
    """How many matches took each number of turns."""
    partial_draws: dict[tuple[int, ...], int] = field(default_factory=dict)
    """Those after a side had gone out, by the sides that were left."""

    @classmethod
    def from_json(cls, data: Json) -> "Summary":
        pinfalls, submissions, disqualifications = (tuple(data[by]) for by in get_args(FallKind))
        partial_draws = {tuple(left): count for left, count in data.get("partial_draws", ())}
        return cls(pinfalls, submissions, disqualifications, dict(data["lengths"]), partial_draws)

    def to_json(self) -> Json:
        wins = dict(zip(get_args(FallKind), map(list, self.ways), strict=True))
        return {**wins, "lengths": [list(pair) for pair in self.lengths.items()]}

    @property
    def ways(self) -> tuple[tuple[int, ...], ...]:
        return self.pinfalls, self.submissions, self.disqualifications

    @property
    def odds(self) -> Odds:
        wins = _added(self.ways)
        return Odds(wins, draws=sum(self.lengths.values()) - sum(wins))


def total_of(summaries: Sequence[Summary]) -> Summary:
    lengths: Counter[int] = Counter()
    partial_draws: Counter[tuple[int, ...]] = Counter()
    for summary in summaries:
        lengths.update(summary.lengths)
        partial_draws.update(summary.partial_draws)
    return Summary(
        _added(one.pinfalls for one in summaries),
        _added(one.submissions for one in summaries),
        _added(one.disqualifications for one in summaries),
        dict(sorted(lengths.items())),
        dict(sorted(partial_draws.items())),
    )


def _added(counts: Iterable[Sequence[int]]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*counts, strict=True)))


def roll_trials(trials: Sequence[Trial]) -> Generator[Sequence[Job], Sequence[Json], list[Summary]]:
    """One round of a study: `summaries = yield from roll_trials(trials)`."""
    slices = [list(_slices(trial)) for trial in trials]
    batches = packed(one for of_trial in slices for one in of_trial)
    answers = yield [Job(count_slices, {"slices": batch}, work) for batch, work in batches]
    counts = (Summary.from_json(count) for answer in answers for count in answer["counts"])
    return [total_of(list(islice(counts, len(of_trial)))) for of_trial in slices]


def _slices(trial: Trial) -> Iterator[tuple[Json, int]]:
    size = max(1, trial.matches * MOST_WORK_TO_A_JOB // trial.work)
    bout = bout_to_json(trial.bout)
    for start in range(0, trial.matches, size):
        stop = min(start + size, trial.matches)
        work = trial.work * stop // trial.matches - trial.work * start // trial.matches
        yield {"bout": bout, "seed": trial.seed, "start": start, "stop": stop}, work


def count_slices(arguments: Json) -> Json:
    return {"counts": [_count(**one) for one in arguments["slices"]]}


def _count(bout: Json, seed: str, start: int, stop: int) -> Json:
    match = match_for(bout_from_json(bout))
    wins = {by: [0] * len(bout["sides"]) for by in get_args(FallKind)}
    lengths: Counter[int] = Counter()
    partial_draws: Counter[tuple[int, ...]] = Counter()
    for number in range(start, stop):
        winner = match.play(SeededDice(f"{seed}/{number}"))
        if winner is not None:
            wins[match.won_by][winner] += 1
        elif not all(match.sides):
            partial_draws[tuple(at for at, side in enumerate(match.sides) if side)] += 1
        lengths[match.turns] += 1
    return {
        **wins,
        "lengths": sorted(lengths.items()),
        "partial_draws": sorted(partial_draws.items()),
    }


Groups = dict[str, list[Trial]]


def study_of_groups(name: str, groups_for: Callable[[Json], Groups]) -> Study:
    """One round of trials. Its result sums up each group, as `Summary.from_json` reads them."""

    def rounds(inputs: Json) -> Rounds:
        groups = groups_for(inputs)
        rolled = yield from roll_trials([trial for group in groups.values() for trial in group])
        summaries = iter(rolled)
        return {
            name: total_of(list(islice(summaries, len(group)))).to_json()
            for name, group in groups.items()
        }

    def work(inputs: Json) -> int:
        return sum(trial.work for group in groups_for(inputs).values() for trial in group)

    return Study(name, rounds, work)
