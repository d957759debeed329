"""A PostgreSQL that goes away and comes back, under services that stay up."""

import json
import signal

import pytest
from django.db import OperationalError, connection

from legion.core import actions
from matches.shows import actions as shows
from tests.faults.stakes import announce, assert_everything_counts_once, finish, rolled
from tests.serving.pausing import PAUSED, pausing
from tests.support.leagues import Fed
from tests.wording import Says, lines_of


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT], ids=["restart", "crash"])
def test_postgres_stops_in_mid_show(site, postgres_server, tmp_path, how):
    fed, gate = Fed(), tmp_path / "gate"
    show, following = announce(fed), announce(fed, 2)
    saving = pausing("matches.results.rolling.store_outcome", gate)
    _, _, worker = services = site.start("web", "beat", worker=saving)
    roll_the_next = site.button(fed.booker, f"/shows/{following.pk}/roll/")
    site.button(fed.booker, f"/shows/{show.pk}/roll/")()
    worker.wait_for(PAUSED)
    assert rolled(show) == 0

    postgres_server.stop(how)
    connection.close()
    gate.touch()
    worker.wait_for("the next sweep will try again")
    page, api, pressed = site.get("/"), site.get("/api/v1/matches/"), roll_the_next()
    assert (page.status, api.status, pressed.status) == (503, 503, 503)
    assert "Try again in a minute" in page.text
    assert Says("reloading", "sends", "again") in lines_of(pressed.text)
    assert json.loads(api.text)
    assert site.get("/healthz").status == 503

    postgres_server.start()
    # Enough for every thread, each of which may have kept a dead connection.
    assert {site.get("/").status for _ in range(20)} == {200}
    finish(fed, show)
    assert roll_the_next().status == 302
    finish(fed, following)
    assert all(service.is_running for service in services)
    assert_everything_counts_once()


def test_a_change_does_not_wait_for_ever_behind_a_stuck_one(site, tmp_path, monkeypatch):
    fed, gate = Fed(), tmp_path / "gate"
    show = announce(fed)
    _, worker = site.start("web", worker=pausing("matches.results.rolling.store_outcome", gate))
    site.button(fed.booker, f"/shows/{show.pk}/roll/")()
    worker.wait_for(PAUSED)
    assert site.get(show.get_absolute_url()).status == 200
    with monkeypatch.context() as impatient:
        impatient.setattr(actions, "SECONDS_TO_WAIT", 0.1)
        with pytest.raises(OperationalError, match="lock timeout"):
            shows.publish_show(actor=fed.booker, show=show)
    gate.touch()
    finish(fed, show)
    assert_everything_counts_once()
