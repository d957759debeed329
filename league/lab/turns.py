"""Whose turn it is, and writing down what came of it. Nothing here computes."""

from datetime import timedelta
from itertools import groupby
from operator import itemgetter

from django.db.models import Case, F, QuerySet, When
from django.utils import timezone

from league.lab.models import Run, Step
from league.lab.quota import settle_charge
from league.lab.studies.study import Json
from legion.core.actions import private_action

# A step takes about a second. Doing one twice, because a worker was only slow, does no harm.
WORKER_LOST_AFTER = timedelta(seconds=60)
MESSAGES_LOST_AFTER = timedelta(seconds=10)
_MOST_PROBLEM_LENGTH = 300


def waiting_steps() -> QuerySet[Step]:
    return Step.objects.filter(is_done=False, taken_at=None)


@private_action
def claim_step() -> Step | None:
    """Handlers' runs take turns, and all the site's own together get every other turn at most.

    Of the site's, the nearest to its end goes first, so that a page's answers come one by one.
    """
    served = Run.objects.exclude(served_at=None).order_by("-served_at")
    site_went_last = served.values_list("for_site", flat=True).first()
    run = (
        Run.objects.filter(pk__in=waiting_steps().values("run"))
        .order_by(
            "for_site" if site_went_last else "-for_site",
            Case(When(for_site=True, then=F("work") - F("work_done"))),
            F("served_at").asc(nulls_first=True),
            "pk",
        )
        .only("pk")
        .first()
    )
    if run is None:
        return None
    step = waiting_steps().filter(run=run).earliest("number")
    step.taken_at = run.served_at = timezone.now()
    step.save(update_fields=["taken_at"])
    run.save(update_fields=["served_at"])
    if not step.function:
        step.run = Run.objects.get(pk=run.pk)
    return step


@private_action
def put_back(step: Step) -> None:
    _still_to_do(step).update(taken_at=None)


def answers_before(plan: Step) -> list[list[Json]]:
    steps = Step.objects.filter(run=plan.run_id, round__lt=plan.round).order_by("round", "number")
    rounds = groupby(steps.values_list("round", "answer"), itemgetter(0))
    return [[answer or {} for _, answer in answers] for _, answers in rounds]


@private_action
def record_answer(step: Step, answer: Json) -> int:
    """Returns how many steps this has added."""
    if not _still_to_do(step).update(is_done=True, answer=answer, arguments={}):
        return 0
    Run.objects.filter(pk=step.run_id).update(work_done=F("work_done") + step.work)
    if Step.objects.filter(run=step.run_id, is_done=False).exists():
        return 0
    Step.objects.create(run_id=step.run_id, round=step.round + 1)
    return 1


@private_action
def record_plan(step: Step, plan: Json) -> int:
    """Returns how many steps this has added."""
    deleted, _ = _still_to_do(step).delete()
    if not deleted:
        return 0
    run = Run.objects.get(pk=step.run_id)
    if "result" in plan:
        run.result = plan["result"]
        end_run(run, Run.State.DONE)
        return 0
    jobs = [
        Step(run=run, round=step.round, number=number, **job)
        for number, job in enumerate(plan["jobs"])
    ]
    return len(Step.objects.bulk_create(jobs))


@private_action
def record_failure(step: Step, error: Exception) -> None:
    if _still_to_do(step).exists():
        run = Run.objects.get(pk=step.run_id)
        run.problem = (str(error) or type(error).__name__)[:_MOST_PROBLEM_LENGTH]
        end_run(run, Run.State.FAILED)


def end_run(run: Run, state: Run.State) -> None:
    """Only for actions. With its steps gone, no more start and late answers are dropped."""
    run.state = state
    run.save()
    run.steps.all().delete()
    settle_charge(run)


@private_action
def recover_lost_steps() -> int:
    """Free what dead workers held. Returns how many messages should be sent again."""
    now = timezone.now()
    abandoned = Step.objects.filter(is_done=False, taken_at__lt=now - WORKER_LOST_AFTER)
    freed = abandoned.update(taken_at=None, sent_at=now)
    lately = now - MESSAGES_LOST_AFTER
    # Any message serves any step, so none can be missed until the workers fall idle.
    if Run.objects.filter(served_at__gte=lately).exists():
        return freed
    return freed + waiting_steps().filter(sent_at__lt=lately).update(sent_at=now)


def _still_to_do(step: Step) -> QuerySet[Step]:
    return Step.objects.filter(pk=step.pk, is_done=False)
