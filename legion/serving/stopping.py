"""Hearing that a server should stop."""

import signal
import time


class StopRequest:
    """Notes the first SIGINT or SIGTERM. A second one ends the process at once."""

    _SIGNALS = (signal.SIGINT, signal.SIGTERM)

    def __init__(self) -> None:
        self.asked = False
        self._first_heard = 0.0
        for number in self._SIGNALS:
            signal.signal(number, self._hear)

    def _hear(self, number: int, frame: object) -> None:
        if not self.asked:
            self.asked, self._first_heard = True, time.monotonic()
        # A launcher such as `uv run` may pass on a signal that this process has had already.
        elif time.monotonic() - self._first_heard > 1:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
