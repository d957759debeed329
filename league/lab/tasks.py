"""One message is sent for each step, on the queue "lab".

A message names no step. The worker takes whichever is next in turn, so a question asked just now
does not wait behind the messages of a long search.
"""

import logging

from celery import shared_task

from league.lab import turns
from league.lab.models import Run
from league.lab.studies.steps import do_job, plan_round
from league.lab.workshop import InterruptedWorkError, workshop
from legion.core.queue import send_on_commit

logger = logging.getLogger(__name__)


@shared_task
def take_step() -> None:
    # Looked at first, so that the messages of a stopped run don't each wait for the lock.
    if not turns.waiting_steps().exists() or not (step := turns.claim_step()):
        return
    answers = [] if step.function else turns.answers_before(step)
    try:
        if step.function:
            outcome = workshop.do(do_job, step.function, step.arguments)
        else:
            outcome = workshop.do(plan_round, step.run.study, step.run.inputs, answers)
    except InterruptedWorkError:
        turns.put_back(step)
    except Exception as error:
        logger.exception("A step of run %s failed.", step.run_id)
        turns.record_failure(step, error)
    else:
        record = turns.record_answer if step.function else turns.record_plan
        _send(record(step, outcome))


def resume_runs() -> None:
    if Run.objects.running().exists():
        _send(turns.recover_lost_steps())


def _send(messages: int) -> None:
    for _ in range(messages):
        send_on_commit(take_step)
