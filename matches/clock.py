"""What happens to shows at their set times, with nobody clicking."""

from collections.abc import Callable
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from legion.core.actions import action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from matches.models import Show
from matches.rolling import roll_waiting_match
from matches.shows import lock_show, publish_show, roll_show
from roster.models import Handler

State = Show.State


def _due_to_lock() -> QuerySet[Show]:
    due = Show.objects.filter(state=State.ANNOUNCED, sheet_deadline__lte=timezone.now())
    return due.filter(season__finished_at=None)


def _due_to_publish() -> QuerySet[Show]:
    due = Show.objects.filter(publish_at__lte=timezone.now(), season__finished_at=None)
    return due.exclude(Q(state=State.PUBLISHED) | Q(matches=None))


def keep_time(before: datetime | None = None) -> None:
    """For the sweep. After downtime, things happen in the order that they would have.

    `before` stops short of an instant, for something else that fell due then.
    """
    due: list[tuple[datetime | None, int, Callable[[int], None]]] = [
        *((show.sheet_deadline, show.pk, lock_if_due) for show in _due_to_lock()),
        *((show.publish_at, show.pk, _finish_and_publish) for show in _due_to_publish()),
    ]
    errors = []
    for at, show_id, step in sorted(due, key=lambda event: event[:2]):
        if before and at and at >= before:
            break
        try:
            step(show_id)
        except Exception as error:
            error.add_note(f"The clock could not move show {show_id} on.")
            errors.append(error)
    # Only now, so that one show's trouble holds up no other. The sweep reports it.
    if errors:
        raise errors[0]


@action
def lock_if_due(show_id: int) -> None:
    """It looks again, since the deadline may have been extended while it waited its turn."""
    if show := _due_to_lock().filter(pk=show_id).first():
        step = roll_show if show.rolls_on_lock else lock_show
        step(actor=None, show=show)


def _finish_and_publish(show_id: int) -> None:
    # Not left to the queue, or the next show would lock without the HP that this one gives.
    waiting = Show.objects.filter(pk=show_id, matches__queued_at__isnull=False)
    for match_id in list(waiting.values_list("matches", flat=True)):
        roll_waiting_match(match_id)
    publish_if_due(show_id)


@action
def publish_if_due(show_id: int) -> None:
    show = _due_to_publish().filter(pk=show_id).first()
    if show is None or show.matches.filter(queued_at__isnull=False).exists():
        return
    try:
        publish_show(actor=None, show=show)
    except Refusal as refusal:
        notify(
            Handler.objects.staff(),
            f"{show} couldn't be published on time",
            body=f"{refusal} It will go out by itself as soon as it can.",
            link=show.get_absolute_url(),
            key=f"{show.key} late at {show.publish_at}",
        )
