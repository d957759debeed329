"""Deleting what has expired, which would otherwise pile up for years."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from legion.core.models import Attempt

NOTICES_KEPT_FOR = timedelta(days=365)
SPENT_KEPT_FOR = timedelta(days=90)
"""Invitations that have run out, and the record of posts to Discord."""


def forget(rows: QuerySet[Any], since: str, kept_for: timedelta = timedelta()) -> None:
    """Those whose field `since` is that long ago."""
    old = rows.filter(**{f"{since}__lte": timezone.now() - kept_for})
    # Looked at first, so that an idle site doesn't take SQLite's write lock at every sweep.
    if old.exists():
        old.delete()


def forget_expired() -> None:
    forget(Session.objects.all(), "expire_date")
    forget(Attempt.objects.all(), "expires_at")
