"""Noting when each handler was last here, for staff."""

from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from legion.core.actions import without_waiting
from legion.core.middleware import FOR_PROGRAMS, Respond
from roster.accounts.models import Handler

VISIT_NOTED_EVERY = timedelta(hours=1)


def note_visits(respond: Respond) -> Respond:
    def note_and_respond(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(FOR_PROGRAMS) and isinstance(request.user, Handler):
            _note(request.user)
        return respond(request)

    return note_and_respond


def _note(visitor: Handler) -> None:
    """Not an action: a reader doesn't queue for this. If the league is busy, a later page does."""
    now, last = timezone.now(), visitor.last_visit
    if last is None or now - last >= VISIT_NOTED_EVERY:
        free = Handler.objects.select_for_update(skip_locked=True, no_key=True)
        with suppress(OperationalError), without_waiting(), transaction.atomic():
            if free.filter(pk=visitor.pk, is_active=True).first():
                Handler.objects.filter(pk=visitor.pk).update(seen_at=now)
