"""Runs `legion` with one thing changed. Usage: rigged.py RIG ARGUMENT..."""

import os
import signal
import sys
from datetime import datetime, timedelta
from http.client import HTTPConnection
from pathlib import Path

import django

from legion.cli.main import main

FATAL_NAME = "Jinx"


def rigged(rig):
    """A `command` for the `service` fixture."""
    return (sys.executable, __file__, rig.__name__)


def hurried_clock():
    """A sweep each second, so that no test waits for the next."""
    from django.conf import settings

    settings.CELERY_BEAT_SCHEDULE["sweep"]["schedule"] = 1


def fast_clock():
    """It is an hour fast for as long as the file at FAST_WHILE is there."""
    import celery.app.base
    from django.utils import timezone

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + timedelta(hours=Path(os.environ["FAST_WHILE"]).exists())

    hurried_clock()
    timezone.datetime = celery.app.base.datetime = Clock


def fatal_match():
    """Rolling one wrestler kills the process, as running out of memory would."""
    from matches.results import rolling

    real = rolling.roll

    def roll(bout):
        if FATAL_NAME in repr(bout):
            os.kill(os.getpid(), signal.SIGKILL)
        return real(bout)

    rolling.roll = roll


def local_discord():
    """Posts go to the stand-in at STAND_IN_PORT."""
    from legion.core.discord import TIMEOUT_SECONDS
    from matches.stories.discord import wire

    port = int(os.environ["STAND_IN_PORT"])
    wire.open_connection = lambda: HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)


def _run(rig, *arguments):
    real_setup = django.setup

    def setup():
        django.setup = real_setup
        real_setup()
        globals()[rig]()

    django.setup = setup
    return main(arguments)


if __name__ == "__main__":
    sys.exit(_run(*sys.argv[1:]))
