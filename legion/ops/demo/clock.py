"""The demo's history is played in seconds, against a clock that is set back."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo
from unittest.mock import patch

from legion.core.timeline import clock_stopped

TICK = timedelta(seconds=2)


class StoryClock:
    def __init__(self, start: datetime) -> None:
        self._instant = start

    def now(self, tz: tzinfo | None = None) -> datetime:
        """It ticks whenever it is read, so that things happen in order."""
        self._instant += TICK
        return self._instant.astimezone(tz)

    def wait_until(self, instant: datetime) -> None:
        self._instant = max(self._instant, instant)

    def wait(self, *, hours: float) -> None:
        self._instant += timedelta(hours=hours)


@contextmanager
def clock_set_to(start: datetime) -> Iterator[StoryClock]:
    """For the whole process, so only for use before it starts serving.

    Every action then checks its deadlines, and stamps its rows, just as it would have on the day.
    Nothing happens by itself: the story's own staff press every button.
    """
    clock = StoryClock(start)
    # Models hold `timezone.now` itself as a default, so it is what that reads that must change.
    with patch("django.utils.timezone.datetime", clock), clock_stopped():
        yield clock
