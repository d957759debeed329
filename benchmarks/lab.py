"""How quick the Strategy Lab is on a real demo site, as ratios within one run. Exits 1 on a miss.

Run it on a quiet machine with Chromium: uv run python benchmarks/lab.py
"""

import json
import os
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import ProxyHandler, build_opener

from playwright.sync_api import Page, sync_playwright

from league.lab.studies.try_out import Field, builds_in
from legion.engine.bout_json import bout_to_json

LEGION = [sys.executable, "-m", "legion"]
TRY_OUTS = 5
SEARCHES = 3
VISITS = 20
PATIENCE = 120

MOST_MARGIN = 1.0
MOST_ANSWER_TIME = 2.0
MOST_SLOWING = 2.0


@dataclass(frozen=True)
class Site:
    folder: Path
    url: str
    password: str

    def read(self, query: str) -> Any:
        with closing(sqlite3.connect(self.folder / "data" / "legion.sqlite3")) as database:
            return database.execute(query).fetchone()[0]

    def is_working(self) -> bool:
        return bool(self.read("SELECT count(*) FROM lab_run WHERE state = 'running'"))

    def wait_until_idle(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while self.is_working():
            if time.monotonic() > deadline:
                sys.exit("The site's own odds did not finish.")
            time.sleep(0.2)

    def standings_times(self) -> list[float]:
        opener, times = build_opener(ProxyHandler({})), []
        for _ in range(VISITS):
            start = time.perf_counter()
            with opener.open(f"{self.url}/standings/", timeout=PATIENCE) as reply:
                reply.read()
            times.append(time.perf_counter() - start)
            time.sleep(0.03)
        return times


@contextmanager
def demo_site(folder: Path) -> Iterator[Site]:
    command = [*LEGION, "serve", "--demo", "--port", "0", "--data", str(folder / "data")]
    env = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            printed = ""
            for line in server.stdout or ():
                printed += line
                if "Ctrl+C" in line:
                    break
            url = re.search(r"running at (http://[^/]+)/", printed)
            password = re.search(r"demo-handler +(\S+)", printed)
            if not (url and password):
                sys.exit(f"The site did not start:\n{printed}")
            yield Site(folder, url[1], password[1])
        finally:
            server.terminate()


def open_own_corner(page: Page, site: Site) -> str:
    page.goto(f"{site.url}/lab/")
    page.fill("[name=username]", "demo-handler")
    page.fill("[name=password]", site.password)
    page.press("[name=password]", "Enter")
    page.locator("a[href^='/lab/wrestlers/']").first.click()
    page.wait_for_selector("select[name=against]")
    return page.url


def answer_over_command(page: Page, site: Site, opponent: int) -> float:
    """From the press to the answer on the screen, over `legion odds` for the very same bout."""
    page.goto(f"{site.url}/lab/")
    page.select_option("[name=against]", index=opponent)
    newest = "SELECT max(id) FROM lab_run WHERE study = 'try-out'"
    before = site.read(newest)
    page.get_by_role("button", name="Try it out").focus()
    start = time.perf_counter()
    page.keyboard.press("Enter")
    # Waiting on a selector would look only every half second.
    page.wait_for_function("() => document.querySelector('.lab-chance')")
    in_browser = time.perf_counter() - start
    margin = re.search(r"to win, ±\s([\d.]+) points", page.inner_text("main"))
    if site.read(newest) == before or not margin or float(margin[1]) > MOST_MARGIN:
        sys.exit("That was not a fresh answer within a point.")

    inputs = json.loads(site.read(f"SELECT inputs FROM lab_run WHERE id = ({newest})"))
    [trial] = Field.of(inputs).trials(builds_in(inputs)[0], "", inputs["matches"])
    bout = site.folder / "bout.json"
    bout.write_text(json.dumps(bout_to_json(trial.bout)), encoding="utf-8")
    command = [*LEGION, "odds", f"--card={bout}", f"--matches={trial.matches}", "--seed=benchmark"]
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    by_command = time.perf_counter() - start
    print(f"  {trial.matches:,} matches: {in_browser:.2f} s against {by_command:.2f} s", flush=True)
    return in_browser / by_command


def searching_over_idle(page: Page, site: Site, corner: str) -> float:
    """The searcher's page stays open, and polls."""
    idle, searching = [], []
    for opponent in range(1, SEARCHES + 1):
        page.goto(corner)
        site.wait_until_idle()
        idle += site.standings_times()
        page.select_option("[name=against]", index=opponent)
        page.click("button[value=search]")
        page.wait_for_function("() => document.querySelector('progress')?.value > 0")
        searching += site.standings_times()
        if not site.is_working():
            sys.exit("The search ended before the standings had been timed.")
        page.get_by_role("button", name="Stop").click()
        page.get_by_text("This was stopped").wait_for()
        time.sleep(1)  # for the jobs in hand
    slow, quick = statistics.median(searching), statistics.median(idle)
    print(f"  median of {len(idle)}: {1000 * slow:.0f} ms against {1000 * quick:.0f} ms")
    return slow / quick


def report(what: str, ratio: float, at_most: float) -> bool:
    met = ratio <= at_most
    print(f"{'ok' if met else 'MISSED'}: {what} is {ratio:.2f} (at most {at_most})\n", flush=True)
    return met


def main() -> int:
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores\n", flush=True)
    chromium = shutil.which(os.environ.get("LEGION_CHROMIUM", "chromium"))
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        # The demo's own odds are got out of the way, and the Lab's processes closed.
        with demo_site(Path(folder)) as site:
            site.standings_times()
            site.wait_until_idle()
        with demo_site(Path(folder)) as site:
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            page.set_default_timeout(PATIENCE * 1000)
            corner = open_own_corner(page, site)
            site.wait_until_idle()
            print("A singles answer in the browser, against `legion odds`")
            ratios = [answer_over_command(page, site, one) for one in range(1, TRY_OUTS + 1)]
            print(f"  the first, which also starts the Lab's processes: {ratios[0]:.2f}")
            quick = report("the median ratio", statistics.median(ratios), MOST_ANSWER_TIME)
            print("The standings during a search, against an idle site")
            steady = report("the ratio", searching_over_idle(page, site, corner), MOST_SLOWING)
    return 0 if quick and steady else 1


if __name__ == "__main__":
    sys.exit(main())
