"""Leaving alone, for a while, a server that has stopped answering."""

from time import monotonic


class Respite:
    """Without one, every message in a batch would wait out its own timeout, one after another.

    Each process keeps its own. What it passes over stays in the database, for the sweep.
    """

    def __init__(self, *, seconds: float) -> None:
        self._seconds = seconds
        self._ends: dict[str, float] = {}

    def give(self, server: str) -> None:
        self._ends[server] = monotonic() + self._seconds

    def covers(self, server: str) -> bool:
        return server in self._ends and monotonic() < self._ends[server]
