"""A bucket that takes a request and never answers."""

import pytest

from legion.ops.models import Heartbeat
from tests.faults.rigged import hurried_clock, rigged
from tests.faults.stakes import announce, wait_for_rolls
from tests.support.buckets import bucket_env
from tests.support.leagues import Fed
from tests.support.server import wait_until

pytestmark = pytest.mark.slow


def roll_while_it_hangs(site, bucket, data):
    fed = Fed()
    show = announce(fed)
    wait_until(lambda: bucket.requests, "a copy to start")
    sweeps = Heartbeat.objects.filter(part=Heartbeat.Part.SWEEP)
    for _ in range(3):  # enough for repeats of the task to fill every worker, if they could
        sweeps.delete()
        wait_until(sweeps.exists, "another sweep")
    assert site.button(fed.booker, f"/shows/{show.pk}/roll/")().status == 302
    wait_for_rolls(show)
    assert len(bucket.requests) == 1
    assert not list(data.glob("backups/.copy-*-failed")), "it is no longer hanging"


def test_legion_serve_rolls_and_sweeps_meanwhile(serve_on_sqlite, bad_bucket):
    site, server = serve_on_sqlite(bucket_env(bad_bucket.url), command=rigged(hurried_clock))
    roll_while_it_hangs(site, bad_bucket, server.data)


def test_the_four_services_roll_and_sweep_meanwhile(site, bad_bucket, tmp_path):
    site.env |= bucket_env(bad_bucket.url)
    site.start("web", "worker", "lab", "beat")
    roll_while_it_hangs(site, bad_bucket, tmp_path)
