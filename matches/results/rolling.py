"""Rolling stored matches. The database says what is waiting; the queue only says "look now"."""

import logging
import time
from collections.abc import Sequence
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import F
from django.urls import reverse

from legion.core.actions import action
from legion.core.notices import notify
from legion.core.signals import Need, staff_needed
from legion.engine.bout_json import bout_from_json
from legion.engine.errors import RuleError
from legion.engine.proof import seed_from
from legion.engine.result import Result, result_to_json
from legion.engine.rolling import roll
from legion.engine.transcript import Transcript
from matches.results.models import Outcome, Seal
from matches.results.scoring import store_outcome
from matches.shows.models import Entrant, Match
from roster.accounts.models import Handler

logger = logging.getLogger(__name__)

MOST_TRIES = 5
SECONDS_TO_FINISH = 10


def roll_waiting_match(match_id: int) -> None:
    """Roll the match if it is waiting. Safe to call twice, or from two workers at once."""
    match = _waiting(match_id)
    if match is None:
        return
    if match.roll_tries >= MOST_TRIES:
        _give_up(match_id)
        return
    # Counted first, since a roll that kills its worker can't say so afterwards.
    Match.objects.filter(pk=match_id).update(roll_tries=F("roll_tries") + 1)
    try:
        seeded, _ = _seeded_bout(match)
        bout = bout_from_json(seeded)
        # Outside the league's lock, so that a long match holds up nobody's change.
        _store_roll(match_id, seeded, Transcript(bout, roll(bout)))
    except RuleError as error:
        _fail(match_id, str(error))
    except (OperationalError, InterfaceError):
        raise  # The database is away. The match stays waiting, for the sweep.
    except Exception:
        logger.exception("Match %s could not be rolled.", match_id)
        _fail(match_id, "Legion hit a fault; the server's log has it.")


def _give_up(match_id: int) -> None:
    # The tries may be spare messages that other workers are still rolling, and not crashes.
    deadline = time.monotonic() + SECONDS_TO_FINISH
    while _waiting(match_id) and time.monotonic() < deadline:
        time.sleep(0.1)
    _fail(match_id, "The worker kept stopping while it rolled this. It may be short of memory.")


def _waiting(match_id: int) -> Match | None:
    return Match.objects.filter(pk=match_id, queued_at__isnull=False).first()


def _seeded_bout(match: Match) -> tuple[dict[str, Any], Seal | None]:
    bout = match.bout or {}
    if match.show_id is None:
        return bout, None
    seal = match.seals.filter(is_spent=False).first()
    if seal is None:
        raise RuleError("Its dice aren't sealed.")
    return {**bout, "seed": seed_from(seal.secret, seal.words)}, seal


@action
def _store_roll(match_id: int, rolled: dict[str, Any], transcript: Transcript) -> None:
    match = _waiting(match_id)
    if match is None:
        return
    bout, seal = _seeded_bout(match)
    if bout != rolled:
        return  # It changed meanwhile. It is still waiting, so the sweep sends it again.
    if seal:
        seal.is_spent = True
        seal.save()
    sides = [side for side in match.sides() if not side[0].removed_by]
    result = transcript.result
    outcome = Outcome(
        match=match,
        kind=Outcome.Kind.ROLL,
        by=result.by,
        winning_sides=[sides[number][0].side for number in result.winning_sides],
        disqualified_sides=[side[0].side for side in sides if _is_disqualified(side, result)],
        seal=seal,
        bout=bout,
        result=result_to_json(result),
    )
    outcome.transcript = transcript  # Or scoring would parse it all again, holding the lock.
    store_outcome(outcome)
    if match.show:
        notify(
            [*Handler.objects.filter(wrestlers__appearances__match=match), *match.writers.all()],
            f"{match} has been rolled{' afresh' if outcome.number > 1 else ''}",
            body=""
            if outcome.published_at
            else f"Keep the result quiet until {match.show} is out.",
            link=match.get_absolute_url(),
            about=match.show.key,
        )


def _is_disqualified(side: Sequence[Entrant], result: Result) -> bool:
    """Whether a disqualification ended its match. A partner may go on after one."""
    names = {entrant.name for entrant in side}
    lost = [fall for fall in result.falls if fall.loser in names]
    is_out = len(lost) == len(side) or (result.winner is not None and result.falls[-1] in lost)
    return is_out and lost[-1].by == "disqualification"


@action
def _fail(match_id: int, why: str) -> None:
    match = _waiting(match_id)
    if match is None:
        return
    Match.objects.filter(pk=match.pk).update(queued_at=None, failure=why)
    if match.show:
        subject = f"{match} couldn't be rolled"
        notify(Handler.objects.staff(), subject, body=why, link=match.get_absolute_url())
        staff_needed.send(Need.FAILURE, reverse("health"), match.show.key)
