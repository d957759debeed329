"""How the site bears ten seasons of history. Prints the tables of docs/performance.md.

    LEGION_TEST_DATABASE_URL=postgres://… uv run python benchmarks/pages.py

It makes a database of its own on that PostgreSQL server, and exits 1 on a miss.
"""

import os
import statistics
import subprocess
import sys
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPException
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from urllib.parse import urlsplit

import psycopg
from leagues import SIZES, add_pieces, environment, league_in
from visiting import Site, VisitError, Visitor, serving, wait_until

SMALL, LARGE = SIZES
PEOPLE = ("reader", "handler")
SAME_SIZE = ("Wrestler", "Show of eight matches", "Transcript")
FIRST_VISITS = 9
LATER_VISITS = 5
"""After each first visit, and each straight after somebody's autosave."""
READERS = 50
SECONDS_TO_SETTLE = 20
"""Longer than from one sweep to the next."""

MOST_OVER_BARE = {"first": 20, "later": 5}
PIECES = (500, 5_000)
LISTS = {
    "Home": "/",
    "Stories": "/stories/",
    "Archive": "/stories/archive/?of=pieces",
    "Feed": "/feed.xml",
}
MOST_FOR_MORE_PIECES = 1.3
MOST_GROWTH = 1.5
MOST_MEGABYTES = 200

Timing = tuple[int, str, str, str]
"""The league's size, the page, who asks, and "first" or "later"."""

misses: list[str] = []


def judged(figure: str, is_met: bool, what: str) -> str:
    if not is_met:
        misses.append(f"{what}: {figure}")
    return figure


def print_table(headings: list[str], rows: list[list[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
    print(lines[0], "|---" * len(headings) + "|", *lines[1:], "", sep="\n", flush=True)


def time_pages(sites: Mapping[int, Site]) -> dict[Timing, float]:
    """Medians. The leagues, the pages and the bare page take turns, so they share any noise."""
    staff = {size: site.log_in("demo-commissioner") for size, site in sites.items()}
    visitors = {(size, "reader"): Visitor(site.address) for size, site in sites.items()}
    visitors |= {(size, "handler"): site.log_in("demo-handler") for size, site in sites.items()}
    for (size, _), visitor in visitors.items():
        for path in sites[size].pages.values():
            visitor.read(path)  # compiles the templates
    for size, site in sites.items():
        staff[size].press(f"{site.rolled}publish/")

    seconds = defaultdict(list)
    for _ in range(FIRST_VISITS):
        for page in sites[SMALL].pages:
            for (size, who), visitor in visitors.items():
                site, path = sites[size], sites[size].pages[page]
                site.change(staff[size])
                seconds[size, page, who, "first"].append(visitor.seconds_for(path))
                for _ in range(LATER_VISITS):
                    site.autosave(visitors[size, "handler"])
                    seconds[size, page, who, "later"].append(visitor.seconds_for(path))
                    bare = visitors[size, "reader"].seconds_for("/bare/")
                    seconds[size, "Bare", "reader", "later"].append(bare)
    return {timing: statistics.median(samples) for timing, samples in seconds.items()}


def report_pages(sites: Mapping[int, Site]) -> None:
    medians = time_pages(sites)
    bare = {size: medians[size, "Bare", "reader", "later"] for size in sites}
    print("The bare page:", ", ".join(f"{1000 * bare[n]:.2f} ms with {n}" for n in sites), "\n")
    rows = []
    for page in sites[SMALL].pages:
        for size, site in sites.items():
            kilobytes = len(Visitor(site.address).read(site.pages[page])) / 1000
            row = [page, str(size), f"{kilobytes:.0f}"]
            for when, who in product(("later", "first"), PEOPLE):
                ratio = medians[size, page, who, when] / bare[size]
                # A whole week's page grows with the league, so it has no target.
                is_met = ratio <= MOST_OVER_BARE[when] or page == "Show, a whole week"
                what = f"{page} with {size} wrestlers, on a {who}'s {when} visit"
                row.append(judged(f"{ratio:.1f}", is_met, what))
            rows.append(row)
    visits = ["Reader", "Handler", "Reader, first", "Handler, first"]
    print_table(["Times the bare page", "Wrestlers", "kB", *visits], rows)

    rows = []
    for page in SAME_SIZE:
        row = [page]
        for when in ("later", "first"):
            for who in PEOPLE:
                growth = medians[LARGE, page, who, when] / medians[SMALL, page, who, when]
                what = f"Growth of {page}, on a {who}'s {when} visit"
                row.append(judged(f"{growth:.2f}", growth <= MOST_GROWTH, what))
        rows.append(row)
    print_table([f"{LARGE} wrestlers over {SMALL}", *visits], rows)


def report_pieces(folder: Path) -> None:
    seconds = defaultdict(list)
    with ExitStack() as running:
        sites = {}
        for count in PIECES:
            data = league_in(folder / f"{count}-pieces", SMALL, seasons=1)
            add_pieces(data, count, "word " * 2_000)
            site = running.enter_context(serving(data))
            sites[count] = site, site.log_in("demo-commissioner"), Visitor(site.address)
        for _, page, count in product(range(FIRST_VISITS), LISTS, PIECES):
            site, staff, reader = sites[count]
            site.change(staff)
            seconds[page, count].append(reader.seconds_for(LISTS[page]))
    rows = []
    for page in LISTS:
        few, many = (statistics.median(seconds[page, count]) for count in PIECES)
        is_met = many / few <= MOST_FOR_MORE_PIECES
        rows.append([page, judged(f"{many / few:.2f}", is_met, f"{page} with more pieces")])
    print_table(["Uncached", f"{PIECES[1]:,} pieces over {PIECES[0]}"], rows)


def crowd_a_roll(site: Site, database: str) -> list[str]:
    """Readers who never pause, from before Roll is pressed until the last result is stored."""
    staff, handler = site.log_in("demo-commissioner"), site.log_in("demo-handler")
    paths = [*site.pages.values(), site.announced]
    errors: list[str] = []
    is_over = Event()

    def keep_reading(number: int) -> list[float]:
        visitor, seconds = Visitor(site.address, handler.cookies if number % 5 == 0 else {}), []
        for path in islice(cycle(paths), number, None):
            try:
                seconds.append(visitor.seconds_for(path))
            except (VisitError, HTTPException, OSError) as error:
                errors.append(repr(error))
                visitor.hang_up()
            if is_over.is_set():
                break
        return seconds

    def has_rolled() -> bool:
        return "HX-Refresh" in staff.ask("GET", site.announced, headers={"HX-Request": "true"})[1]

    with ThreadPoolExecutor(READERS) as crowd:
        try:
            reading = crowd.map(keep_reading, range(READERS))
            start = time.perf_counter()
            staff.press(f"{site.announced}roll/")
            wait_until(has_rolled, "the roll")
            rolling = time.perf_counter() - start
        finally:
            is_over.set()
        seconds = [one for of_reader in reading for one in of_reader]
    if b"Tale of the tape<" in staff.read(site.announced):
        errors.append("A match was left without a result.")
    errors += site.complaints()
    return [
        database,
        f"{len(seconds):,}",
        judged(str(len(errors)), not errors, f"Errors on {database}, such as {errors[:3]}"),
        f"{statistics.median(seconds):.1f} s",
        f"{max(seconds):.1f} s",
        f"{rolling:.0f} s",
    ]


def idle_megabytes(sites: Mapping[int, Site], when: str) -> list[str]:
    time.sleep(SECONDS_TO_SETTLE)
    sizes = [site.megabytes() for site in sites.values()]
    return [when, *(judged(f"{mb:.0f}", mb < MOST_MEGABYTES, f"MB idle, {when}") for mb in sizes)]


@contextmanager
def on_postgresql(server: str, source: Path, data: Path) -> Iterator[Site]:
    """The league of `source`, moved by a backup."""
    name = f"legion_benchmark_{uuid.uuid4().hex}"
    env = {"DATABASE_URL": urlsplit(server)._replace(path=f"/{name}").geturl()}
    legion, backup = [sys.executable, "-m", "legion"], str(data.with_suffix(".zip"))
    with psycopg.connect(server, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        try:
            for command, folder, more in (("backup", source, {}), ("restore", data, env)):
                arguments = [*legion, command, backup, f"--data={folder}"]
                subprocess.check_output(arguments, env=environment(more))
            with serving(data, env) as site:
                yield site
        finally:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


def main() -> int:
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores", flush=True)
    print(f"Load average: {os.getloadavg()[0]:.1f}. A busy machine flatters the ratios.\n")
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        leagues = {size: league_in(folder / str(size), size) for size in SIZES}
        with ExitStack() as running:
            sites = {size: running.enter_context(serving(data)) for size, data in leagues.items()}
            memory = [idle_megabytes(sites, "Just started")]
            report_pages(sites)
            crowds = [crowd_a_roll(sites[LARGE], "SQLite")]
            for site in sites.values():
                reader = Visitor(site.address)
                for path in site.archive:
                    reader.read(path)
            memory.append(idle_megabytes(sites, "After use"))
        report_pieces(folder)
        if server := os.environ.get("LEGION_TEST_DATABASE_URL"):
            with on_postgresql(server, league_in(folder / "source", LARGE), folder / "pg") as site:
                crowds.append(crowd_a_roll(site, "PostgreSQL"))
        else:
            misses.append("PostgreSQL was not tried: set LEGION_TEST_DATABASE_URL.")
    waits = ["Median wait", "Longest wait", "The roll took"]
    print_table([f"{READERS} readers during a roll", "Pages", "Errors", *waits], crowds)
    print_table(["Idle memory, in MB", *(f"{size} wrestlers" for size in SIZES)], memory)
    print("\n".join(f"MISSED: {miss}" for miss in misses) or "No misses.")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
