"""Each side's chance of winning a bout, found by rolling it many times."""

import multiprocessing
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from math import sqrt
from typing import Any

from legion.engine.bout import Bout, seed_problem
from legion.engine.dice import SeededDice
from legion.engine.errors import RuleError
from legion.engine.processes import follow_parent
from legion.engine.rolling import match_for

DEFAULT_MATCHES = 10_000
MAX_MATCHES = 100_000_000
MAX_JOBS = 60
"""Windows can't wait on many more processes than this."""

_Z_95 = 1.96
# A match's length goes with the HP in it, so a batch takes much the same time for any bout.
_HP_PER_BATCH = 120_000


@dataclass(frozen=True, slots=True)
class Odds:
    wins: tuple[int, ...]
    """By side."""
    draws: int = 0

    @property
    def matches(self) -> int:
        return sum(self.wins) + self.draws

    @property
    def chances(self) -> tuple[float, ...]:
        return tuple(wins / self.matches for wins in self.wins)

    @property
    def margin(self) -> float:
        """The widest of the sides' 95% half-widths, as a fraction."""
        widest = max(_Z_95 * sqrt(p * (1 - p) / self.matches) for p in self.chances)
        # After a clean sweep that formula claims certainty; the rule of three doesn't.
        return widest or min(1.0, 3 / self.matches)


def odds_to_json(odds: Odds) -> dict[str, Any]:
    draws = {"draws": odds.draws} if odds.draws else {}
    return {"matches": odds.matches, "wins": list(odds.wins), **draws, "margin": odds.margin}


def count_wins(bout: Bout, seed: str, start: int, stop: int) -> Odds:
    """Each side's wins in matches `start` to `stop - 1`. Match i has the seed `<seed>/<i>`.

    The counts for adjoining ranges add up, so a run can be split in any way.
    """
    match = match_for(bout)
    wins = Counter(match.play(SeededDice(f"{seed}/{number}")) for number in range(start, stop))
    return Odds(tuple(wins[side] for side in range(len(bout.sides))), draws=wins[None])


def estimate_odds(
    bout: Bout,
    seed: str,
    matches: int = DEFAULT_MATCHES,
    *,
    jobs: int = 1,
    on_progress: Callable[[int], object] | None = None,
    start_method: str | None = None,
) -> Odds:
    """The bout's own seed or dice play no part, and nor does `jobs`, the number of processes.

    `on_progress` is given the number of matches in each batch as it ends. A caller that runs
    threads should pass "spawn" as multiprocessing's `start_method`.
    """
    if not 1 <= matches <= MAX_MATCHES:
        raise RuleError(f"The odds take from 1 to {MAX_MATCHES:,} matches.")
    if not 1 <= jobs <= MAX_JOBS:
        raise RuleError(f"The odds take from 1 to {MAX_JOBS} jobs.")
    if problem := seed_problem(seed):
        raise RuleError(problem)

    size = max(1, _HP_PER_BATCH // sum(wrestler.hp for wrestler in bout.wrestlers))
    starts = range(0, matches, size)
    batches = ((start, min(start + size, matches)) for start in starts)
    jobs = min(jobs, len(starts))
    totals = [0] * len(bout.sides)

    def add(batch: Odds) -> None:
        for side, count in enumerate(batch.wins):
            totals[side] += count
        if on_progress:
            on_progress(batch.matches)

    if jobs == 1:
        for start, stop in batches:
            add(count_wins(bout, seed, start, stop))
    else:
        _count_in_processes(bout, seed, batches, add, jobs, start_method)
    return Odds(tuple(totals), draws=matches - sum(totals))


def _count_in_processes(
    bout: Bout,
    seed: str,
    batches: Iterator[tuple[int, int]],
    add: Callable[[Odds], None],
    jobs: int,
    start_method: str | None,
) -> None:
    context = multiprocessing.get_context(start_method)
    pool = ProcessPoolExecutor(jobs, context, initializer=follow_parent)
    # Only a few batches wait at a time, so that memory doesn't grow with the run.
    waiting: deque[Future[Odds]] = deque()
    try:
        for start, stop in batches:
            waiting.append(pool.submit(count_wins, bout, seed, start, stop))
            if len(waiting) > 4 * jobs:
                add(waiting.popleft().result())
        for batch in waiting:
            add(batch.result())
    finally:
        pool.shutdown(cancel_futures=True)
