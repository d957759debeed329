"""Rolling stored matches. The database says what is waiting; the queue only says "look now"."""

import logging

from django.db import OperationalError, transaction

from legion.core.actions import action
from legion.core.notices import notify
from legion.engine.bout_json import bout_from_json
from legion.engine.errors import RuleError
from legion.engine.match import roll
from legion.engine.proof import seed_from
from legion.engine.result import result_to_json
from matches.models import Match, Outcome
from matches.scoring import store_outcome
from roster.models import Handler

logger = logging.getLogger(__name__)


@action
def roll_waiting_match(match_id: int) -> None:
    """Roll the match if it is waiting. Safe to call twice, or from two workers at once."""
    match = Match.objects.filter(pk=match_id, queued_at__isnull=False).first()
    if match is None:
        return
    try:
        with transaction.atomic():
            _roll(match)
    except RuleError as error:
        _fail(match, str(error))
    except OperationalError:
        raise  # The database is away. The match stays waiting, for the sweep.
    except Exception:
        logger.exception("Match %s could not be rolled.", match_id)
        _fail(match, "Legion hit a fault; the server's log has it.")


def _roll(match: Match) -> None:
    bout, seal = match.bout or {}, None
    if match.show:
        seal = match.seals.get(is_spent=False)
        bout = {**bout, "seed": seed_from(seal.secret, seal.words)}
        seal.is_spent = True
        seal.save()
    result = roll(bout_from_json(bout))
    sides_in_bout = [side[0].side for side in match.sides() if not side[0].removed_by]
    outcome = store_outcome(
        Outcome(
            match=match,
            kind=Outcome.Kind.ROLL,
            by=result.falls[-1].by,
            winning_sides=[sides_in_bout[result.winner]],
            seal=seal,
            bout=bout,
            result=result_to_json(result),
        )
    )
    if match.show:
        notify(
            [*Handler.objects.filter(wrestlers__appearances__match=match), *match.writers.all()],
            f"{match} has been rolled{' afresh' if outcome.number > 1 else ''}",
            body="" if outcome.published_at else "Keep the result quiet until the show is out.",
            link=match.get_absolute_url(),
        )


def _fail(match: Match, why: str) -> None:
    Match.objects.filter(pk=match.pk).update(queued_at=None, failure=why)
    if match.show:
        subject = f"{match} couldn't be rolled"
        notify(Handler.objects.staff(), subject, body=why, link=match.get_absolute_url())
