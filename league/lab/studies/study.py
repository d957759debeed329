"""What a study is, apart from where it runs.

A study is a generator function of JSON inputs. It yields a round of jobs, is sent their answers in
the same order, and in the end returns a JSON result. It must be quick between rounds, and give the
same jobs for the same inputs and answers: a run is resumed by replaying the answers so far.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Job:
    function: Callable[[Json], Json]
    """Pure, and at the top level of its module, so that another process can be handed it."""
    arguments: Json
    work: int
    """In singles matches between newcomers. Keep it under `MOST_WORK_TO_A_JOB`."""

    def do(self) -> Json:
        return self.function(self.arguments)


MOST_WORK_TO_A_JOB = 5_000
Rounds = Generator[Sequence[Job], Sequence[Json], Json]


@dataclass(frozen=True, slots=True)
class Study:
    name: str
    """Stored with each run. Change it when the answer to the same inputs would change."""
    rounds: Callable[[Json], Rounds]
    work: Callable[[Json], int]
    """The most work that these inputs can take, for progress and for the quota."""

    def complete(self, inputs: Json) -> Json:
        """Do it all here and now."""
        rounds = self.rounds(inputs)
        try:
            jobs = next(rounds)
            while True:
                jobs = rounds.send([job.do() for job in jobs])
        except StopIteration as end:
            result: Json = end.value
            return result


def packed(pieces: Iterable[tuple[T, int]]) -> Iterator[tuple[list[T], int]]:
    """Small pieces of work share a job, since each job costs a message and a write."""
    batch: list[T] = []
    total = 0
    for piece, work in pieces:
        if batch and total + work > MOST_WORK_TO_A_JOB:
            yield batch, total
            batch, total = [], 0
        batch.append(piece)
        total += work
    if batch:
        yield batch, total
