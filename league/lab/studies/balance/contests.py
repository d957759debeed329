"""Singles matches between the starting builds, under one set of rules."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import combinations, product
from math import ceil

from league.lab.studies.balance.builds import Build, levels_by_promise, list_from, with_points
from league.lab.studies.ring_rules import rules_in, work_factor
from league.lab.studies.study import MOST_WORK_TO_A_JOB, Job, Json
from legion.engine.bout import Bout, Rules
from legion.engine.checks import Check
from legion.engine.match_types import MatchType
from legion.engine.odds import count_wins
from legion.engine.progression import Scale
from legion.engine.wrestler import Wrestler


@dataclass(frozen=True, slots=True)
class Edge:
    """What sets a challenger apart from the field."""

    hp: int = 0
    points: int = 0
    champion: bool = False
    level: int | None = None
    """The level that the list favours, whether or not it suits the build."""


@dataclass(frozen=True)
class Contest:
    """Without an edge, each build meets each other. With one, each takes it against them all."""

    builds: Sequence[Sequence[int]]
    hp: int
    check: str
    caps: Mapping[str, int]
    meetings: int
    """How many matches each pair has."""
    edge: Edge | None = None
    house: Json = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        return rules_in({"check": self.check, "house": self.house})

    @property
    def pairs(self) -> list[tuple[int, int]]:
        places = range(len(self.builds))
        return list(product(places, places) if self.edge else combinations(places, 2))

    @property
    def matches_each(self) -> int:
        return self.meetings * (len(self.builds) - (0 if self.edge else 1))

    @property
    def matches(self) -> int:
        return self.meetings * len(self.pairs)

    @cached_property
    def work_of_a_pair(self) -> int:
        hp = 2 * self.hp + (self.edge.hp if self.edge else 0)
        return ceil(self.meetings * hp * work_factor(self.rules.house) / (2 * Scale().starting_hp))

    @property
    def work(self) -> int:
        return self.work_of_a_pair * len(self.pairs)

    def wrestlers(self, name: str, edge: Edge | None = None) -> list[Wrestler]:
        edge, check = edge or Edge(), Check(self.check)
        caps = {int(level): most for level, most in self.caps.items()}
        wrestlers = []
        for split in self.builds:
            build = with_points(Build(*split), edge.points, check, caps)
            levels = levels_by_promise(build, check, caps)
            levels.sort(key=lambda level: level != edge.level)
            strategy = list_from(levels, caps)
            wrestlers.append(
                Wrestler(name, self.hp + edge.hp, *build, "Finisher", strategy, edge.champion)
            )
        return wrestlers


def hold_contests(
    contests: Mapping[str, Contest],
) -> Generator[Sequence[Job], Sequence[Json], dict[str, list[int]]]:
    """One round of a study, which gives each build's wins, with two draws as one.

    A contest's name seeds its dice.
    """
    jobs = []
    for name, contest in contests.items():
        size, pairs = max(1, MOST_WORK_TO_A_JOB // contest.work_of_a_pair), len(contest.pairs)
        described = asdict(contest)
        for start in range(0, pairs, size):
            stop = min(start + size, pairs)
            arguments = {"contest": described, "name": name, "start": start, "stop": stop}
            jobs.append(Job(roll_pairs, arguments, (stop - start) * contest.work_of_a_pair))
    answers = yield jobs
    wins = {name: [0.0] * len(contest.builds) for name, contest in contests.items()}
    for job, answer in zip(jobs, answers, strict=True):
        for place, count in enumerate(answer["wins"]):
            wins[job.arguments["name"]][place] += count
    return {name: [round(count) for count in counts] for name, counts in wins.items()}


def roll_pairs(arguments: Json) -> Json:
    edge = arguments["contest"]["edge"]
    contest = replace(Contest(**arguments["contest"]), edge=edge and Edge(**edge))
    challengers, rivals = contest.wrestlers("Challenger", contest.edge), contest.wrestlers("Field")
    rules, wins = contest.rules, [0.0] * len(rivals)
    for one, other in contest.pairs[arguments["start"] : arguments["stop"]]:
        bout = Bout(MatchType.SINGLES, ((challengers[one],), (rivals[other],)), rules=rules)
        odds = count_wins(bout, f"{arguments['name']}/{one}/{other}", 0, contest.meetings)
        won, lost = (count + odds.draws / 2 for count in odds.wins)
        wins[one] += won
        if not contest.edge:
            wins[other] += lost
    return {"wins": wins}
