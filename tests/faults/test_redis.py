"""A Redis that is down, is emptied, or hangs."""

from tests.faults.stakes import (
    DICE_MATCHES,
    announce,
    assert_everything_counts_once,
    finish,
    rolled,
)
from tests.serving.pausing import PAUSED, pausing
from tests.support.leagues import Fed


def test_redis_is_down_when_roll_is_pressed(site, redis_server, tmp_path):
    fed, gate = Fed(), tmp_path / "gate"
    show = announce(fed)
    # The worker is in the middle of a task, which is its worst moment to lose Redis.
    _, _, worker = site.start("web", "beat", worker=pausing("legion.ops.tasks.note_sweep", gate))
    worker.wait_for(PAUSED)
    redis_server.stop()
    assert site.button(fed.booker, f"/shows/{show.pk}/roll/")().status == 302
    assert site.get(show.get_absolute_url()).status == 200
    worker.wait_for("Trying again")
    gate.touch()

    redis_server.start()
    finish(fed, show)
    assert_everything_counts_once()


def test_redis_is_emptied_after_roll_is_pressed(site, redis_server):
    fed = Fed()
    show = announce(fed)
    site.start("web")
    site.button(fed.booker, f"/shows/{show.pk}/roll/")()
    assert redis_server.client.llen("celery") == len(DICE_MATCHES)
    redis_server.empty()
    site.start("worker")
    assert rolled(show) == 0

    site.start("beat")
    finish(fed, show)

    # Under running services too, which lose whatever they had set up in it.
    following = announce(fed, 2)
    redis_server.empty()
    site.button(fed.booker, f"/shows/{following.pk}/roll/")()
    finish(fed, following)
    assert_everything_counts_once()


def test_redis_hangs_when_roll_is_pressed(site, redis_server):
    fed = Fed()
    show = announce(fed)
    web, _, beat = site.start("web", "worker", "beat")
    with redis_server.hanging():
        assert site.button(fed.booker, f"/shows/{show.pk}/roll/")().status == 302
        assert web.output.count("Could not queue") == 1  # one wait, not one to a match
        beat.wait_for("Timeout")
    finish(fed, show)
    assert_everything_counts_once()
