from celery import shared_task
from django.utils import timezone

from legion.core.queue import send_on_commit
from matches.results.rolling import roll_waiting_match
from matches.shows.models import Match

MOST_PER_SWEEP = 500


@shared_task
def roll_match(match_id: int) -> None:
    roll_waiting_match(match_id)


def queue_roll(match: Match) -> None:
    match.queued_at = timezone.now()
    match.roll_tries, match.failure = 0, ""
    match.save(update_fields=["queued_at", "roll_tries", "failure"])
    send_on_commit(roll_match, match.pk)


def resend_waiting_rolls() -> None:
    """For the sweep: a message may have been lost, and a spare one does no harm."""
    waiting = Match.objects.filter(queued_at__isnull=False).order_by("queued_at", "pk")
    for match_id in waiting.values_list("pk", flat=True)[:MOST_PER_SWEEP]:
        send_on_commit(roll_match, match_id)
