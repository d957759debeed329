import pytest

from tests.serving.pausing import PAUSED, pausing
from tests.serving.visiting import book_exhibition, listed_matches, stored, wait_for_roll
from tests.support.server import PATIENCE


def test_the_demo_is_rolled_and_a_second_run_serves_the_same_one(serve, database_env):
    first = serve("--demo", env=database_env)
    wait_for_roll(first, listed_matches(first)["results"][0]["id"])
    own = book_exhibition(first)
    count = listed_matches(first)["count"]
    first.stop()

    second = serve("--demo", data=first.data, env=database_env)
    assert listed_matches(second)["count"] == count
    wait_for_roll(second, own)


@pytest.mark.slow
def test_the_demo_never_touches_a_real_league(serve):
    league = serve()
    wait_for_roll(league, book_exhibition(league))
    league.stop()
    before = stored(league, "matches")

    demo = serve("--demo", data=league.data, wait=False)
    assert demo.process.wait(PATIENCE) == 2
    assert "already holds a league" in demo.output
    assert stored(league, "matches") == before


@pytest.mark.parametrize("again", [["--demo"], []], ids=["demo", "real league"])
@pytest.mark.slow
def test_a_demo_killed_half_way_leaves_an_empty_league(serve, tmp_path, again):
    command = pausing("legion.ops.demo.fill_demo", tmp_path / "never")
    killed = serve("--demo", command=command, wait=False)
    killed.wait_for(PAUSED)
    killed.kill()

    server = serve(*again, data=killed.data)
    assert (listed_matches(server)["count"] > 0) == bool(again)
    assert len(stored(server, "ops.DemoMark")) == len(again)
