"""Deleting what has expired, which would otherwise pile up for years."""

from django.contrib.sessions.models import Session
from django.utils import timezone

from legion.core.models import Attempt


def forget_expired() -> None:
    now = timezone.now()
    for expired in (
        Session.objects.filter(expire_date__lte=now),
        Attempt.objects.filter(expires_at__lte=now),
    ):
        # Looked at first, so that an idle site doesn't take SQLite's write lock at every sweep.
        if expired.exists():
            expired.delete()
