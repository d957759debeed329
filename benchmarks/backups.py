"""Backup and restore grow no faster than the data.

    uv run python benchmarks/backups.py [--leagues SMALL_DIR LARGE_DIR] [--postgres URL]

Each command runs in a process of its own. Making the empty tables is taken off, and so is start-up,
which is the cost of an empty league. The rest is divided by the league's unpacked size. Exits with
1 if a limit is passed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from zipfile import ZipFile

import psycopg
from leagues import HERE, environment, league_in

MOST_COST_RATIO = 1.25
"""Of processor time for each megabyte, large league to small. Above 1 only to allow for noise."""
MOST_MEMORY_RATIO = 1.5


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def legion(*arguments: str | Path, database: str = "") -> Cost:
    """Less its migrations, which vary by more than the whole of a small league's cost."""
    env = environment({"DATABASE_URL": database})
    with tempfile.NamedTemporaryFile() as report:
        command = [sys.executable, str(HERE / "migrating.py"), report.name, *map(str, arguments)]
        with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"legion {arguments[0]} failed.")
        migrating = float(report.read())
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime - migrating, peak)


@contextmanager
def new_database(server: str) -> Iterator[str]:
    """Blank, for SQLite, if no server is given."""
    if not server:
        yield ""
        return
    name = f"legion_benchmark_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


def measure(files: list[Path], server: str, runs: int) -> list[dict[str, Cost]]:
    """The quickest run of each command on each file. The files take turns, to share any noise."""
    costs: list[dict[str, list[Cost]]] = [{"backup": [], "restore": []} for _ in files]
    for _ in range(runs):
        for file, cost in zip(files, costs, strict=True):
            with tempfile.TemporaryDirectory() as data, new_database(server) as database:
                cost["restore"].append(legion("restore", file, "--data", data, database=database))
                cost["backup"].append(legion("backup", "-", "--data", data, database=database))
    return [{command: min(seen) for command, seen in cost.items()} for cost in costs]


def unpacked_megabytes(file: Path) -> float:
    with ZipFile(file) as packed:
        return sum(entry.file_size for entry in packed.infolist()) / 2**20


def backups_in(scratch: Path, given: list[Path] | None) -> list[Path]:
    """Of an empty league, a small one and a large one."""
    legion("manage", "migrate", "--data", scratch / "empty")
    if given:
        folders = [Path(shutil.copytree(one, scratch / f"{n}")) for n, one in enumerate(given)]
    else:
        folders = [league_in(scratch / f"{size}", size) for size in (16, 160)]
    files = []
    for folder in (scratch / "empty", *folders):
        files.append(folder.with_suffix(".zip"))
        legion("backup", files[-1], "--data", folder)
    return files


def main() -> int:
    parser = ArgumentParser(description="Measure how backup and restore grow with a league.")
    parser.add_argument("--leagues", nargs=2, type=Path, metavar="DIR", help="two data folders")
    parser.add_argument("--postgres", default="", metavar="URL", help="measure on this server")
    parser.add_argument("--runs", type=int, default=7)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        files = backups_in(Path(scratch), args.leagues)
        sizes = [unpacked_megabytes(file) for file in files]
        for name, file, size in zip(("empty", "small", "large"), files, sizes, strict=True):
            print(f"{name}: {size:.1f} MB unpacked, {file.stat().st_size / 2**20:.1f} MB packed")
        costs = measure(files, args.postgres, args.runs)

    data_growth, is_within = (sizes[2] - sizes[0]) / (sizes[1] - sizes[0]), True
    for command in ("backup", "restore"):
        empty, small, large = (cost[command] for cost in costs)
        ratio = (large.seconds - empty.seconds) / (small.seconds - empty.seconds) / data_growth
        memory = large.megabytes / small.megabytes
        print(
            f"{command}: {empty.seconds:.2f}, {small.seconds:.2f} and {large.seconds:.2f} s; "
            f"cost per MB x{ratio:.2f} (limit {MOST_COST_RATIO}); {small.megabytes:.0f} and "
            f"{large.megabytes:.0f} MB of memory, x{memory:.2f} (limit {MOST_MEMORY_RATIO})"
        )
        is_within &= 0 < ratio <= MOST_COST_RATIO and memory <= MOST_MEMORY_RATIO
    return 0 if is_within else 1


if __name__ == "__main__":
    sys.exit(main())
