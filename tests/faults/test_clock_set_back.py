"""The server starts with its clock an hour fast, and then the clock is put right."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.faults.rigged import fast_clock, rigged
from tests.support.server import wait_until

pytestmark = pytest.mark.slow


def test_the_sweep_carries_on(serve, tmp_path):
    fast = tmp_path / "fast"
    fast.touch()
    server = serve(command=rigged(fast_clock), env={"FAST_WHILE": str(fast)})

    def lead_of_the_last_sweep():
        with closing(sqlite3.connect(server.data / "legion.sqlite3")) as database:
            row = database.execute("SELECT at FROM ops_heartbeat WHERE part = 'sweep'").fetchone()
        at = datetime.fromisoformat(row[0]).replace(tzinfo=UTC) if row else None
        return at - datetime.now(UTC) if at else timedelta()

    wait_until(lambda: lead_of_the_last_sweep() > timedelta(minutes=50), "a sweep an hour ahead")
    fast.unlink()
    wait_until(lambda: lead_of_the_last_sweep() < timedelta(), "a sweep at the right time")
