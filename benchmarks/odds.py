"""How fast the odds are, as ratios within one run. Exits 1 if any target is missed.

Run it on a quiet machine with two cores or more: uv run python benchmarks/odds.py
"""

import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from legion.engine.bout import Bout
from legion.engine.dice import LoggedDice, SeededDice
from legion.engine.match import Match
from legion.engine.match_types import MatchType
from legion.engine.odds import estimate_odds
from legion.engine.sheets import read_sheet

SHEETS = [Path(__file__).parent.parent / "examples" / name for name in ("oph.txt", "citizen.txt")]
SEED = "benchmark"
RUNS = 5
CPU_MATCHES = 20_000
LONG_RUN_MATCHES = 100_000
FEW_MATCHES, MANY_MATCHES = 10_000, 1_000_000

MOST_CPU = 2.0
LEAST_SPEED_UP = 1.7
MOST_MEMORY_GROWTH = 1.1


def example_bout() -> Bout:
    wrestlers = [read_sheet(path.read_bytes()).wrestler for path in SHEETS]
    return Bout(MatchType.SINGLES, tuple((wrestler,) for wrestler in wrestlers if wrestler))


def dice_drawn(bout: Bout, matches: int) -> int:
    match = Match(bout)
    total = 0
    for number in range(matches):
        dice = LoggedDice(SeededDice(f"{SEED}/{number}"))
        match.play(dice)
        total += len(dice.log)
    return total


def draw_dice(count: int) -> None:
    """The baseline."""
    randint = random.randint
    for _ in range(count):
        randint(1, 10)


def median_ratio(
    clock: Callable[[], float], first: Callable[[], object], second: Callable[[], object]
) -> float:
    """The first's time over the second's, from interleaved runs."""
    pairs = []
    for _ in range(RUNS):
        start = clock()
        first()
        middle = clock()
        second()
        pairs.append((middle - start, clock() - middle))
    print("  seconds:", ", ".join(f"{one:.2f}/{other:.2f}" for one, other in pairs))
    return statistics.median(one / other for one, other in pairs)


def cpu_against_baseline(bout: Bout) -> float:
    dice = dice_drawn(bout, CPU_MATCHES)
    print(f"{CPU_MATCHES:,} matches against {dice:,} calls of random.randint")
    odds = partial(estimate_odds, bout, SEED, CPU_MATCHES)
    return median_ratio(time.process_time, odds, partial(draw_dice, dice))


def speed_up_from_two_jobs(bout: Bout) -> float:
    print(f"{LONG_RUN_MATCHES:,} matches with one job against two")
    odds = partial(estimate_odds, bout, SEED, LONG_RUN_MATCHES)
    return median_ratio(time.perf_counter, partial(odds, jobs=1), partial(odds, jobs=2))


def peak_memory(matches: int, jobs: int) -> int:
    """The largest resident size of `legion odds` or any worker of it."""
    options = [f"--matches={matches}", f"--jobs={jobs}", f"--seed={SEED}"]
    command = [sys.executable, "-m", "legion", "odds", *map(str, SHEETS), *options]
    # A child's peak starts from its parent's size, so a bare interpreter stands between the two.
    measurer = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-S", "-c", measurer, *command]))


def memory_growth(jobs: int) -> float:
    few, many = peak_memory(FEW_MATCHES, jobs), peak_memory(MANY_MATCHES, jobs)
    print(f"ru_maxrss, --jobs {jobs}: {few:,} at {FEW_MATCHES:,}, {many:,} at {MANY_MATCHES:,}")
    return many / few


def report(what: str, ratio: float, *, at_most: float = float("inf"), at_least: float = 0) -> bool:
    met = at_least <= ratio <= at_most
    target = f"at least {at_least}" if at_least else f"at most {at_most}"
    print(f"{'ok' if met else 'MISSED'}: {what} is {ratio:.2f} ({target})\n", flush=True)
    return met


def main() -> int:
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores\n")
    bout = example_bout()
    met = [
        report("CPU time over the baseline's", cpu_against_baseline(bout), at_most=MOST_CPU),
        report("the speed-up", speed_up_from_two_jobs(bout), at_least=LEAST_SPEED_UP),
        report("memory growth", memory_growth(jobs=1), at_most=MOST_MEMORY_GROWTH),
        report("memory growth", memory_growth(jobs=2), at_most=MOST_MEMORY_GROWTH),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
