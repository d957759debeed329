"""Workers that die, and messages that come twice."""

import pytest

from legion.core.models import Notice
from legion.ops.tasks import sweep
from matches.results.rolling import MOST_TRIES
from tests.faults.rigged import FATAL_NAME, fatal_match, rigged
from tests.faults.stakes import (
    DICE_MATCHES,
    announce,
    assert_everything_counts_once,
    finish,
    rolled,
)
from tests.serving.pausing import PAUSED, pausing
from tests.support.leagues import Fed
from tests.support.server import wait_until

PROCESSES = 2


def test_a_show_is_rolled_by_separate_workers(site, redis_server):
    fed = Fed()
    show = announce(fed)
    site.start("web")
    assert site.button(fed.booker, f"/shows/{show.pk}/roll/")().status == 302
    assert (rolled(show), redis_server.client.llen("celery")) == (0, len(DICE_MATCHES))

    site.start("worker")
    finish(fed, show)
    for match in show.matches.filter(is_written=False):
        assert site.get(f"/api/v1/matches/{match.pk}/transcript/").status == 200
    assert_everything_counts_once()


@pytest.mark.parametrize(
    ("moment", "held", "saved"),
    [
        pytest.param("matches.results.rolling.store_outcome", 1, 0, id="while it saves a result"),
        pytest.param("matches.results.tasks.roll_waiting_match", 2, 2, id="between two matches"),
    ],
)
def test_a_worker_is_killed_in_mid_show(site, tmp_path, moment, held, saved):
    fed = Fed()
    show = announce(fed)
    _, worker = site.start("web", worker=pausing(moment, tmp_path / "never"))
    site.button(fed.booker, f"/shows/{show.pk}/roll/")()
    worker.wait_until(lambda: worker.output.count(PAUSED) == held, "it to be in mid-show")
    worker.kill()
    assert rolled(show) == saved

    site.start("worker", "beat")
    finish(fed, show)
    assert_everything_counts_once()


def test_a_task_is_delivered_twice(site, redis_server, tmp_path):
    fed, gate = Fed(), tmp_path / "gate"
    show = announce(fed)
    site.start("web")
    site.button(fed.booker, f"/shows/{show.pk}/roll/")()
    queue = redis_server.client
    messages = queue.lrange("celery", 0, -1)
    queue.delete("celery")
    queue.rpush("celery", *(message for message in messages for _ in range(2)))

    # Both processes have rolled the first match before either of them saves it.
    [worker] = site.start(worker=pausing("matches.results.rolling.roll", gate))
    worker.wait_until(lambda: worker.output.count(PAUSED) == PROCESSES, "both copies to be taken")
    assert [match.roll_tries for match in show.matches.filter(roll_tries__gt=0)] == [2]
    gate.touch()
    finish(fed, show)

    queue.rpush("celery", *messages)  # and again, long after
    wait_until(lambda: not queue.exists("celery"), "them to be taken")
    assert worker.stop() == 0
    assert "Traceback" not in worker.output
    assert_everything_counts_once()


def test_a_match_that_kills_every_worker_is_given_up_and_the_rest_go_on(site):
    fed = Fed()
    fed.sign(FATAL_NAME)
    show = announce(
        fed, 1, fed.booking(f"{FATAL_NAME} v A1", loans={fed[FATAL_NAME]: fed.teams["B"]})
    )
    fatal = show.matches.first()
    _, _, worker = site.start("web", "beat", worker=rigged(fatal_match))
    site.button(fed.booker, f"/shows/{show.pk}/roll/")()

    warning = Notice.objects.filter(recipient=fed.booker, subject__contains="couldn't be rolled")
    assert "kept stopping" in worker.wait_until(warning.first, "staff to be told").body
    wait_until(lambda: rolled(show) == len(DICE_MATCHES), "the other matches")
    fatal.refresh_from_db()
    assert fatal.roll_tries >= MOST_TRIES

    worker.kill()
    site.start("worker")
    site.button(fed.booker, f"/matches/{fatal.pk}/roll/")()
    finish(fed, show)
    assert_everything_counts_once()


def test_a_stuck_sweep_holds_up_no_show(site, redis_server, tmp_path):
    fed = Fed()
    show = announce(fed)
    _, worker = site.start("web", worker=pausing("legion.ops.tasks.note_sweep", tmp_path / "never"))
    for _ in range(PROCESSES * 2):
        site.send(sweep)
    worker.wait_for(PAUSED)
    site.button(fed.booker, f"/shows/{show.pk}/roll/")()
    finish(fed, show)
    assert worker.output.count(PAUSED) == 1
    assert_everything_counts_once()
