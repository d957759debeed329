import signal
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from legion.core.middleware import MAX_REQUEST_BYTES
from tests.serving.pausing import PAUSED, pausing
from tests.serving.visiting import book_exhibition, is_rolled, stored, wait_for_roll
from tests.support.server import PATIENCE, manage


def test_a_new_site_rolls_a_match_and_prints_nothing_but_its_welcome(serve):
    server = serve()
    wait_for_roll(server, book_exhibition(server))
    assert server.get("/static/css/theme.css").status == 200
    assert server.stop() == 0
    started_in = server.data.parent
    assert {entry.name for entry in started_in.iterdir()} == {"data", "log"}
    assert server.output.startswith(
        f"Legion is running at {server.url}/\nData folder: {server.data}\n"
    )
    assert server.output.endswith(
        "Press Ctrl+C to stop.\nStopping once the work in hand is done.\n"
    )


@pytest.mark.slow
def test_matches_queued_when_the_server_is_killed_are_each_rolled_once(
    serve, database_env, tmp_path
):
    gate = tmp_path / "gate"
    gate.touch()
    first = serve(command=pausing("matches.results.rolling.roll", gate), env=database_env)
    finished = book_exhibition(first)
    wait_for_roll(first, finished)
    before = stored(first, "matches.Outcome", database_env)
    gate.unlink()
    queued = [book_exhibition(first) for _ in range(4)]
    assert not any(is_rolled(first, match) for match in queued)
    first.kill()

    second = serve(data=first.data, env=database_env)
    for match in queued:
        wait_for_roll(second, match)
    assert second.stop() == 0
    after = stored(second, "matches.Outcome", database_env)
    assert sorted(outcome["match"] for outcome in after) == [finished, *queued]
    assert before[0] in after
    assert "ERROR" not in second.output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=lambda how: how.name)
@pytest.mark.slow
def test_a_signal_lets_the_running_task_finish(serve, tmp_path, how):
    gate = tmp_path / "gate"
    server = serve(command=pausing("matches.results.rolling.roll", gate))
    match = book_exhibition(server)
    server.wait_for(PAUSED)
    server.process.send_signal(how)
    server.wait_for("Stopping")
    with pytest.raises(subprocess.TimeoutExpired):
        server.process.wait(1)
    gate.touch()
    assert server.process.wait(PATIENCE) == 0
    assert [outcome["match"] for outcome in stored(server, "matches.Outcome")] == [match]


@pytest.mark.slow
def test_the_secret_key_is_private_and_outlives_the_server(serve):
    server = serve()
    key_file = server.data / "secret-key"
    key = key_file.read_text().strip()
    server.stop()
    serve(data=server.data)
    assert len(key) >= 50
    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    assert f"SECRET_KEY = '{key}'" in manage(server.data, "diffsettings")


def test_a_server_error_is_logged_and_not_shown_to_the_visitor(serve):
    server = serve()
    with closing(sqlite3.connect(server.data / "legion.sqlite3")) as database:
        database.execute("ALTER TABLE matches_match RENAME TO mislaid")
    reply = server.get("/matches/")
    assert reply.status == 500
    assert "matches_match" not in reply.text
    assert "no such table: matches_match" in server.output


def test_strange_hosts_and_huge_requests_are_turned_away(serve):
    server = serve(env={"ALLOWED_HOSTS": "fed.example, www.fed.example"})
    assert server.get("/", {"Host": "www.fed.example"}).status == 200
    assert server.get("/", {"Host": "other.example"}).status == 400
    assert "'other.example' to ALLOWED_HOSTS" in server.output
    assert "Traceback" not in server.output
    assert server.get("/", {"Content-Length": str(MAX_REQUEST_BYTES + 1)}).status == 413
