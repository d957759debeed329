"""examples/run_a_week.py, against a real server."""

import importlib.util
import json
import subprocess
import sys

import pytest

from tests.support.server import PATIENCE, manage, user_environment

MAKE_A_LEAGUE = """
import sys
sys.path.insert(0, {root!r})
from tests.support.api import token_of
from tests.support.leagues import Fed

fed = Fed(weeks=["challenge", "synergy", "zenith"])
print(token_of(fed.booker), token_of(fed["A1"].handler))
"""


@pytest.fixture
def script(pytestconfig):
    return pytestconfig.rootpath / "examples/run_a_week.py"


@pytest.fixture
def site(database_env, serve, pytestconfig):
    server = serve(env=database_env)
    setting_up = MAKE_A_LEAGUE.format(root=str(pytestconfig.rootpath))
    printed = manage(server.data, "shell", "-v0", "-c", setting_up, env=database_env)
    server.bookers_token, server.handlers_token = printed.split()
    return server


def run(script, token, *arguments):
    # With no site-packages, so that it has only the standard library.
    command = [sys.executable, "-S", script, *arguments]
    environment = user_environment({"LEGION_TOKEN": token, "no_proxy": "*"})
    return subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )


def read(site, path):
    return json.loads(site.get(f"/api/v1/{path}").text)


def test_it_runs_a_week_and_says_why_when_it_cannot(site, script):
    for token, week, words in [
        (site.handlers_token, "1", "Only a booker or the commissioner can do that."),
        ("mistyped", "1", "That token is mistyped, or has been revoked."),
        (site.bookers_token, "9", "has no week 9."),
        (site.bookers_token, "3", "The Zenith: name its winners on the site"),
        ("", "1", "Set LEGION_TOKEN"),
    ]:
        refused = run(script, token, site.url, week)
        assert refused.returncode
        assert words in refused.stderr
        assert "Traceback" not in refused.stderr

    done = run(script, site.bookers_token, site.url, "1")
    assert done.returncode == 0, done.stderr
    matches, teams = (
        read(site, "matches/?week=1")["results"],
        read(site, "seasons/1/standings/")["teams"],
    )
    assert len(matches) == read(site, "pieces/?kind=story")["count"] == 2
    assert all(match["result"]["summary"] in done.stdout for match in matches)
    assert f"1. {teams[0]['name']}: {teams[0]['points']}" in done.stdout
    assert read(site, f"shows/{matches[0]['show']}/award/")["winner"]["name"] in done.stdout

    site.stop()
    assert "Couldn't reach" in run(script, site.bookers_token, site.url, "1").stderr


@pytest.mark.slow
def test_it_can_be_interrupted_after_any_change(site, script, monkeypatch, capsys):
    spec = importlib.util.spec_from_file_location("run_a_week", script)
    example = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(example)
    ask, made = example.Site.ask, []

    def ask_and_lose_the_first_reply(self, method, path, **fields):
        reply = ask(self, method, path, **fields)
        if method != "GET" and path not in made:
            made.append(path)
            raise KeyboardInterrupt
        return reply

    monkeypatch.setattr(example.Site, "ask", ask_and_lose_the_first_reply)
    monkeypatch.setattr(sys, "argv", ["run_a_week.py", site.url, "2"])
    monkeypatch.setenv("LEGION_TOKEN", site.bookers_token)
    monkeypatch.setenv("no_proxy", "*")
    for _ in range(8):
        with pytest.raises(KeyboardInterrupt):
            example.main()
    example.main()

    assert "Standings" in capsys.readouterr().out
    [match] = read(site, "matches/")["results"]
    assert match["result"]["number"] == 1
    assert read(site, "pieces/")["count"] == 1
    assert sorted(one["hp"] for one in read(site, "wrestlers/")["results"]) == [60, 60, 60, 63]
