"""Sending each automatic backup off the server, and noticing when nothing has left for long."""

import hashlib
import logging
from dataclasses import astuple
from datetime import UTC, datetime, timedelta
from pathlib import Path

from celery import shared_task
from django.conf import settings
from django.db.models import Exists
from django.urls import reverse
from django.utils import timezone

from legion.core.disk import cause_of
from legion.core.models import LogEntry
from legion.core.queue import send_on_commit, unless_running
from legion.core.signals import Need, staff_needed
from legion.engine.errors import RuleError, UnreadableError
from legion.ops.backups.copies import make_copy
from legion.ops.backups.download import DOWNLOADED
from legion.ops.backups.keeping import (
    BETWEEN_TRIES,
    Failure,
    Kept,
    backups_folder,
    failure_in,
    kept_backups,
)
from legion.ops.models import DemoMark
from roster.accounts.models import Handler

logger = logging.getLogger(__name__)

OVERDUE_AFTER = timedelta(hours=6)
REMIND_AFTER = timedelta(days=30)
_STARTED_AT = timezone.now()


def keep_copies_current() -> None:
    """For the sweep, which must never touch the place itself: it may hang."""
    if settings.BACKUP_COPY and _is_due():
        if not _note("asked").exists():
            _note("asked").touch()
        send_on_commit(copy_backups)


# Routed to the Lab's queue, where a place that hangs holds up no roll.
@shared_task
@unless_running
def copy_backups() -> None:
    if not (settings.BACKUP_COPY and _is_due()):
        return
    for kept in waiting_backups():
        try:
            if make_copy(settings.BACKUP_COPY, kept.path):
                _note("copied").touch()
                _departure_note().touch()
            _note(kept.path.stem).touch()
        except Exception as error:
            _note_failure(error, kept)
            return
    current = {_note("copied"), *(_note(kept.path.stem) for kept in kept_backups())}
    for note in set(backups_folder().glob(".copy-*")) - current:
        note.unlink()


def waiting_backups() -> list[Kept]:
    return [kept for kept in kept_backups() if not _note(kept.path.stem).exists()]


def is_copy_overdue() -> bool:
    """As when a network disk hangs, which no time-out ends."""
    waiting, asked_at = waiting_backups(), _touched_at(_note("asked"))
    if not (waiting and asked_at):
        return False
    return timezone.now() - max(asked_at, waiting[-1].taken_at) > OVERDUE_AFTER


def last_copied_at() -> datetime | None:
    return _touched_at(_note("copied"))


def copy_failure() -> Failure | None:
    """None once nothing waits."""
    return failure_in(_note("failed")) if waiting_backups() else None


def has_nothing_left_lately() -> bool:
    """`legion backup` doesn't count: its file or pipe may well end on this very server."""
    now, left_at = timezone.now(), _touched_at(_departure_note())
    if left_at and abs(now - left_at) < REMIND_AFTER:
        return False
    downloads = LogEntry.objects.filter(summary=DOWNLOADED, at__gt=now - REMIND_AFTER)
    old_hands = Handler.objects.filter(joined_at__lte=now - REMIND_AFTER)
    return old_hands.filter(~Exists(downloads), ~Exists(DemoMark.objects.all())).exists()


def _is_due() -> bool:
    # Whoever mends the place and restarts shouldn't wait an hour to learn whether it worked.
    if (failure := copy_failure()) and failure.at > _STARTED_AT:
        return abs(timezone.now() - failure.at) >= BETWEEN_TRIES
    return bool(waiting_backups())


def _note(what: str) -> Path:
    """Named for the settings too, so that a new place or a corrected key is tried at once."""
    assert settings.BACKUP_COPY
    place = hashlib.sha256(repr(astuple(settings.BACKUP_COPY)).encode()).hexdigest()[:8]
    return backups_folder() / f".copy-{place}-{what}"


def _note_failure(error: Exception, kept: Kept) -> None:
    is_a_fault = not isinstance(error, OSError | RuleError | UnreadableError)
    if is_a_fault:
        cause = f"Legion hit a fault ({type(error).__name__})"
    elif isinstance(error, OSError):
        cause = cause_of(error)
    else:
        cause = f"{kept.path.name} is damaged in the data folder, and should be deleted"
    logger.error("A backup wasn't copied off the server: %s.", cause, exc_info=is_a_fault)
    _note("failed").write_text(cause, encoding="utf-8")
    staff_needed.send(Need.FAILURE, reverse("health"), "copy of a backup")


def _departure_note() -> Path:
    return Path(settings.DATA_DIR, ".backup-left")


def _touched_at(note: Path) -> datetime | None:
    try:
        return datetime.fromtimestamp(note.stat().st_mtime, UTC)
    except OSError:
        return None
