"""The Lab's processes, for real."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from league.lab.studies.match_odds import MATCH_ODDS, match_odds_inputs
from league.lab.workshop import NICENESS, Workshop
from legion.engine.bout_json import bout_to_json
from tests.support.bouts import bout_of
from tests.support.server import PATIENCE, manage, wait_until

pytestmark = [pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc."), pytest.mark.slow]


def is_alive(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def rollers_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    children = [int(pid) for path in lists for pid in path.read_text().split()]
    return [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def test_processes_are_replaced_when_killed_and_closed_when_idle():
    workshop = Workshop()
    assert workshop.do(os.getpid) == os.getpid()
    with workshop.in_processes(1):
        first = workshop.do(os.getpid)
        assert first != os.getpid()
        os.kill(first, signal.SIGKILL)
        second = workshop.do(os.getpid)
        workshop.close_if_idle()
        assert second != first
        assert is_alive(second)
        workshop.close_if_idle(seconds=0)
        assert not is_alive(second)


# Another process has another queue, so the server never gets this run's message.
ASK_ELSEWHERE = """
from datetime import UTC, datetime
from league.lab.models import Step
from league.lab.runs import start_run
from league.lab.studies.match_odds import MATCH_ODDS
from legion.serving.database import prepare_database
prepare_database(demo=False)
for inputs in {questions!r}:
    start_run(actor=None, study=MATCH_ODDS, inputs=inputs)
Step.objects.update(sent_at=datetime(2000, 1, 1, tzinfo=UTC))
"""


def test_a_server_finishes_a_lost_run_in_other_processes_which_end_with_it(serve, tmp_path):
    bout, data = bout_to_json(bout_of("A", "B")), tmp_path / "data"
    short, long = match_odds_inputs(bout, 200), match_odds_inputs(bout, 2_000_000)
    manage(data, "shell", "-c", ASK_ELSEWHERE.format(questions=[short, long]))

    def read(query):
        with closing(sqlite3.connect(data / "legion.sqlite3")) as database:
            return database.execute(query).fetchone()[0]

    def first_result():
        return read("SELECT result FROM lab_run ORDER BY id")

    server = serve(data=data)
    assert json.loads(wait_until(first_result, "the run")) == MATCH_ODDS.complete(short)
    rollers = rollers_of(server)
    assert max(os.getpriority(os.PRIO_PROCESS, pid) for pid in rollers) >= NICENESS
    assert server.stop(signal.SIGINT) == 0
    assert not any(map(is_alive, rollers))
    assert read("SELECT state FROM lab_run ORDER BY id DESC") == "running"
    assert read("SELECT count(taken_at) FROM lab_step WHERE NOT is_done") == 0
    assert "Traceback" not in server.output


ORPHANING = """
import os
from league.lab.workshop import workshop
with workshop.in_processes(1):
    print(workshop.do(os.getpid), flush=True)
    os.kill(os.getpid(), 9)
"""


def test_processes_do_not_outlive_a_parent_that_is_killed():
    done = subprocess.run([sys.executable, "-c", ORPHANING], capture_output=True, timeout=PATIENCE)
    wait_until(lambda: not is_alive(int(done.stdout)), "the process to end")
