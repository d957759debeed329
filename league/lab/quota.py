"""How much rolling one handler may ask for, counted in singles matches between newcomers."""

from datetime import datetime

from django.db.models import Sum
from django.utils import timezone

from league.lab.models import Charge, Run
from legion.core.refusals import TooOften
from roster.accounts.models import Handler

DAILY_WORK = 5_000_000
COMMISSIONERS_DAILY_WORK = 20_000_000
MOST_RUNS_AT_ONCE = 3


def daily_work(handler: Handler) -> int:
    return COMMISSIONERS_DAILY_WORK if handler.is_commissioner else DAILY_WORK


def work_left(handler: Handler) -> int:
    today = Charge.objects.filter(handler=handler, made_at__gte=_midnight())
    spent: int = today.aggregate(work=Sum("work", default=0))["work"]
    return max(0, daily_work(handler) - spent)


def reserve_work(handler: Handler, run: Run) -> None:
    """A step: set aside the most that the run can take."""
    if run.work > daily_work(handler):
        raise TooOften(
            f"That needs the work of {run.work:,} matches, and a whole day's allowance is "
            f"{daily_work(handler):,}. Ask a smaller question."
        )
    if run.work > (left := work_left(handler)):
        raise TooOften(
            f"That needs the work of {run.work:,} matches, and you have {left:,} left today. "
            "Your allowance starts again at midnight UTC."
        )
    waiting = Run.objects.running().filter(interests__handler=handler, interests__is_waiting=True)
    if waiting.exclude(pk=run.pk).count() >= MOST_RUNS_AT_ONCE:
        raise TooOften(
            f"You have {MOST_RUNS_AT_ONCE} questions running already. Wait for one, or stop it."
        )
    Charge.objects.create(handler=handler, run=run, work=run.work)


def settle_charge(run: Run) -> None:
    """A step: give back what an ended run did not use, and everything if it failed."""
    used = 0 if run.state == Run.State.FAILED else min(run.work, run.work_done)
    Charge.objects.filter(run=run).update(run=None, work=used)


def forget_old_charges() -> None:
    Charge.objects.filter(made_at__lt=_midnight()).delete()


def _midnight() -> datetime:
    return timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
