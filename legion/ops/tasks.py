"""The sweep: it picks up whatever is due or was dropped, so a lost message loses nothing."""

import logging

from celery import shared_task

from legion.core.features import features
from legion.core.queue import unless_running
from legion.ops.failures import cause_of, job_name, note_failure, note_success
from legion.ops.heartbeats import note_sweep

logger = logging.getLogger(__name__)

SWEEPERS = [sweeper for feature in features() for sweeper in feature.sweepers]


@shared_task
@unless_running
def sweep() -> None:
    worked = []
    for sweeper in SWEEPERS:
        try:
            sweeper()
        except Exception as error:
            logger.exception("%s failed; the next sweep will try again.", sweeper.__name__)
            note_failure(job_name(sweeper), cause_of(error))
        else:
            worked.append(job_name(sweeper))
    note_success(*worked)
    note_sweep()
