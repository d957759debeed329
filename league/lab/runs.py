"""Asking for a study, finding its answer, and calling it off."""

import json
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.utils import timezone

from league.lab.models import Charge, Interest, Run, Step
from league.lab.quota import forget_old_charges, reserve_work
from league.lab.studies.match_odds import digest_of
from league.lab.studies.study import Json, Study
from league.lab.tasks import take_step
from league.lab.turns import end_run
from legion.core.actions import private_action
from legion.core.queue import send_on_commit
from legion.core.refusals import NotAllowed
from roster.accounts.models import Handler

MOST_AT_ONCE = 12
MOST_HANDLERS_RUNS_KEPT = 2_000
MOST_SITE_RUNS_KEPT = 5_000
HANDLERS_RUNS_KEPT_FOR = timedelta(days=30)
_SITE_TRIES_AGAIN_AFTER = timedelta(hours=1)
_PRUNED_AT_A_TIME = 900


def find_run(study: Study, inputs: Json) -> Run | None:
    return find_runs(study, [inputs])[0]


def find_runs(study: Study, list_of_inputs: Iterable[Json]) -> list[Run | None]:
    keys = [_key(study, inputs) for inputs in list_of_inputs]
    found = {run.key: run for run in Run.objects.filter(key__in=keys)}
    return [found.get(key) for key in keys]


@private_action
def start_run(*, actor: Handler | None, study: Study, inputs: Json) -> Run:
    """The run that answers this, begun only if need be. With no actor, the site itself asks."""
    run, is_new = Run.objects.get_or_create(
        key=_key(study, inputs), defaults={"study": study.name, "inputs": inputs}
    )
    now = timezone.now()
    # Pages ask for the site's runs, and every visit must not repeat a failure.
    if not actor and run.state == Run.State.FAILED and now - run.asked_at < _SITE_TRIES_AGAIN_AFTER:
        return run
    if is_new or not (run.is_running or run.is_done):
        _begin(run, study.work(inputs), actor)
    if actor:
        Interest.objects.update_or_create(run=run, handler=actor, defaults={"is_waiting": True})
    else:
        run.for_site = True
    run.asked_at = now
    run.save(update_fields=["for_site", "asked_at"])
    return run


@private_action
def stop_run(*, actor: Handler, run: Run) -> None:
    """The actor no longer waits for it. It goes on if anyone else does."""
    if not run.interests.filter(handler=actor).update(is_waiting=False):
        raise NotAllowed("Only someone who asked for this can stop it.")
    if run.is_running and not (run.for_site or run.interests.filter(is_waiting=True).exists()):
        end_run(run, Run.State.STOPPED)


def forget_questions(handler: Handler) -> None:
    """A step of closing an account. A run stays only if it is also another's, or the site's."""
    asked = list(Run.objects.visible_to(handler).defer("inputs", "result"))
    for run in asked:
        stop_run(actor=handler, run=run)
    Interest.objects.filter(handler=handler).delete()
    Charge.objects.filter(handler=handler).delete()
    theirs = Run.objects.filter(pk__in=[run.pk for run in asked], for_site=False, interests=None)
    theirs.only("pk").delete()


@private_action
def prune_runs() -> None:
    """Forget the answers that have gone longest without being asked for."""
    ended = Run.objects.exclude(state=Run.State.RUNNING).order_by("-asked_at", "-pk")
    handlers, sites = ended.filter(for_site=False), ended.filter(for_site=True)
    for surplus in (
        handlers[MOST_HANDLERS_RUNS_KEPT:],
        sites[MOST_SITE_RUNS_KEPT:],
        handlers.filter(asked_at__lt=timezone.now() - HANDLERS_RUNS_KEPT_FOR),
    ):
        ids = list(surplus.values_list("pk", flat=True)[:_PRUNED_AT_A_TIME])
        Run.objects.filter(pk__in=ids).only("pk").delete()
    forget_old_charges()


def _begin(run: Run, work: int, payer: Handler | None) -> None:
    run.state, run.problem, run.served_at = Run.State.RUNNING, "", None
    run.work, run.work_done = work, 0
    if payer:
        reserve_work(payer, run)
    run.save()
    run.interests.update(is_waiting=False)
    Step.objects.create(run=run, round=0)
    send_on_commit(take_step)


def _key(study: Study, inputs: Json) -> str:
    # Read back first, since keys that are numbers sort differently once they have been stored.
    return digest_of(json.loads(json.dumps([study.name, inputs])))


def answers_so_far(study: Study, questions: Sequence[Json]) -> list[Json | None]:
    """For the site: starts the first few that have no answer. A later sweep collects them."""
    runs = find_runs(study, list(questions)) if questions else []
    waiting = [
        (inputs, run)
        for inputs, run in zip(questions, runs, strict=True)
        if not (run and run.is_done)
    ]
    for inputs, run in waiting[:MOST_AT_ONCE]:
        if not (run and run.is_running):
            start_run(actor=None, study=study, inputs=inputs)
    return [run.result if run and run.is_done else None for run in runs]
