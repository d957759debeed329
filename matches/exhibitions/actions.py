"""Matches that anyone can roll, for nothing but the fun of it."""

from dataclasses import replace

from django.db import IntegrityError, transaction

from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.throttle import RateLimit
from legion.engine.bout import Bout
from legion.engine.bout_json import bout_to_json
from legion.engine.dice import fresh_seed
from matches.results.models import Outcome
from matches.results.tasks import queue_roll
from matches.shows.models import Entrant, Match
from roster.accounts.models import Handler
from roster.permissions import require_staff

# The dice in a match grow with its HP. These keep the worst case to an eighth of the engine's.
MAX_WRESTLERS = 30
MAX_TOTAL_HP = 3_000
MOST_EXHIBITIONS_KEPT = 2_000
# More than can be added in an hour, and few enough not to keep anyone's change waiting.
_AT_A_TIME = 500
PER_VISITOR = RateLimit("exhibitions", most=20, minutes=10)
PER_SITE = RateLimit("exhibitions across the site", most=300, minutes=60)


def book_exhibition(*, bout: Bout, visitor: str, form_token: str) -> Match:
    """Store a bout and queue its roll. The same `form_token` again gives the same match."""
    _check_size(bout)
    if booked := Match.objects.filter(form_token=form_token).first():
        return booked
    if bout.seed is None:
        bout = replace(bout, seed=fresh_seed(), dice=None)
    try:
        with transaction.atomic():
            match = Match.objects.create(
                type=bout.type,
                elimination=bool(bout.elimination),
                is_exhibition=True,
                bout=bout_to_json(bout),
                form_token=form_token,
            )
            PER_VISITOR.spend(visitor)
            PER_SITE.spend("everyone")
            Entrant.objects.bulk_create(
                Entrant(match=match, side=number, place=place, name=wrestler.name)
                for number, side in enumerate(bout.sides)
                for place, wrestler in enumerate(side)
            )
            queue_roll(match)
    except IntegrityError:
        # The other half of a double click got there first.
        return Match.objects.get(form_token=form_token)
    return match


@action
def remove_exhibition(*, actor: Handler, match: Match) -> None:
    require_staff(actor)
    if match.show is not None:
        raise Refusal(f"{match} is on {match.show}, so it is no exhibition.")
    # Its names stay out of the log, since they may be why it went.
    record(actor, f"removed a visitor's exhibition (match {match.pk})")
    match.outcomes.only("pk").delete()
    match.delete()


def _check_size(bout: Bout) -> None:
    advice = "For a bigger match, use the legion roll command."
    if (wrestlers := len(bout.wrestlers)) > MAX_WRESTLERS:
        raise Refusal(f"That is {wrestlers} wrestlers; the limit is {MAX_WRESTLERS}. {advice}")
    if (hp := sum(wrestler.hp for wrestler in bout.wrestlers)) > MAX_TOTAL_HP:
        raise Refusal(f"That is {hp:,} HP in all; the limit is {MAX_TOTAL_HP:,}. {advice}")


def prune_exhibitions() -> None:
    if _surplus_exhibitions():
        _forget_exhibitions()


def _surplus_exhibitions() -> list[int]:
    """Visitors' own. An exhibition on a show is part of the history."""
    newest_first = Match.objects.filter(show=None).order_by("-pk").values_list("pk", flat=True)
    return list(newest_first[MOST_EXHIBITIONS_KEPT:][:_AT_A_TIME])


@action
def _forget_exhibitions() -> None:
    surplus = _surplus_exhibitions()
    Outcome.objects.filter(match__in=surplus).only("pk").delete()
    Match.objects.filter(pk__in=surplus).only("pk").delete()
