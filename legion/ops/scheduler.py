"""Celery beat's scheduler, paced by time that passes and not by what the clock says."""

from typing import Any

from celery.beat import Scheduler


class SteadyScheduler(Scheduler):
    """Celery's own waits for a time of day, so a clock that is set back stalls it for as long.

    It also waits a whole period at the start, which is just when work has been dropped.
    """

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Send the sweep, and say how many seconds to sleep."""
        sweep: Any = self.schedule["sweep"]
        self.apply_entry(sweep, producer=self.producer)
        return float(sweep.schedule.seconds)
