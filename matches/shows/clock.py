"""What happens to shows at their set times, with nobody clicking."""

from django.db.models import F, Q
from django.utils import timezone

from legion.core.actions import action, private_action
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.signals import Need, staff_needed
from legion.core.timeline import Deadline
from matches.results.rolling import roll_waiting_match
from matches.shows.actions import lock_show, publish_show, roll_show
from matches.shows.models import Match, Show
from roster.accounts.models import Handler

State = Show.State

_running = Show.objects.filter(season__finished_at=None)
_to_lock = _running.filter(state=State.ANNOUNCED)
_to_publish = _running.exclude(Q(state=State.PUBLISHED) | Q(matches=None))


@action
def _lock_if_due(show_id: int) -> None:
    if show := _to_lock.filter(pk=show_id, sheet_deadline__lte=timezone.now()).first():
        step = roll_show if show.rolls_on_lock else lock_show
        step(actor=None, show=show)


def _finish_rolls(which: Q) -> None:
    """Not left to the queue, or the next show would lock without the HP that these give."""
    waiting = Match.objects.filter(which, queued_at__isnull=False)
    for match_id in list(waiting.values_list("pk", flat=True)):
        roll_waiting_match(match_id)


def finish_late_rolls() -> None:
    """Those of matches that were voided after their show went out."""
    _finish_rolls(Q(show__state=State.PUBLISHED))


def _finish_and_publish(show_id: int) -> None:
    _finish_rolls(Q(show=show_id))
    _publish_if_due(show_id)


@private_action  # A show that can't go out is tried at every change, which mustn't empty the cache.
def _publish_if_due(show_id: int) -> None:
    show = _to_publish.filter(pk=show_id, publish_at__lte=timezone.now()).first()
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
        staff_needed.send(Need.FAILURE, show.get_absolute_url(), f"{show.key} late")


SHOW_LOCKS = Deadline(_to_lock, F("sheet_deadline"), _lock_if_due)
SHOW_GOES_OUT = Deadline(_to_publish, F("publish_at"), _finish_and_publish)
