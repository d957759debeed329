"""Rolling stored matches. The database says what is waiting; the queue only says "look now"."""

import logging

from django.db import transaction
from django.utils import timezone

from legion.engine.bout_json import bout_from_json
from legion.engine.errors import RuleError
from legion.engine.match import roll
from legion.engine.result import result_to_json
from matches.models import Match, Outcome

logger = logging.getLogger(__name__)


def roll_waiting_match(match_id: int) -> None:
    """Roll the match if it is waiting. Safe to call twice, or from two workers at once."""
    waiting = Match.objects.filter(pk=match_id, queued_at__isnull=False)
    match = waiting.first()
    if match is None:
        return
    try:
        result = roll(bout_from_json(match.bout))
    except RuleError as error:
        waiting.update(queued_at=None, failure=str(error))
        return
    except Exception:
        logger.exception("Match %s could not be rolled.", match_id)
        waiting.update(queued_at=None, failure="Legion hit a fault; the server's log has it.")
        return
    with transaction.atomic():
        if waiting.update(queued_at=None):
            Outcome.objects.create(
                match=match,
                winning_side=result.winner,
                by=result.falls[-1].by,
                bout=match.bout,
                result=result_to_json(result),
                published_at=timezone.now(),
            )
