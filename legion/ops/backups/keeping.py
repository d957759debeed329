"""The backups that the site takes by itself, in `backups/` in the data folder."""

import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from celery import shared_task
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from filelock import FileLock, Timeout

from legion.core.actions import action
from legion.core.disk import UNFINISHED, cause_of, require_room, whole_or_not_at_all
from legion.core.notices import notify
from legion.core.queue import send_on_commit
from legion.core.signals import Need, staff_needed
from legion.ops.backups.archive import Backup
from legion.ops.backups.manifest import Kind
from legion.ops.backups.taking import write_backup
from roster.accounts.models import Handler

logger = logging.getLogger(__name__)

MOST_KEPT = {Kind.DAILY: 7, Kind.BEFORE_UPGRADE: 3, Kind.BEFORE_RESTORE: 3}
BETWEEN_BACKUPS = timedelta(days=1)
BETWEEN_TRIES = timedelta(hours=1)

_STAMP = "%Y%m%dT%H%M%S"
_NAME = re.compile(rf"legion-(\d{{8}}T\d{{6}})Z-({'|'.join(MOST_KEPT)})\.zip")


@dataclass(frozen=True, order=True)
class Kept:
    taken_at: datetime
    kind: Kind
    size: int
    path: Path

    @property
    def is_overdue(self) -> bool:
        """Whether a later one should have been taken by now, with a second try allowed for."""
        return timezone.now() - self.taken_at > BETWEEN_BACKUPS + 2 * BETWEEN_TRIES


@dataclass(frozen=True)
class Failure:
    at: datetime
    cause: str


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def file_name(kind: Kind, taken_at: datetime) -> str:
    return f"legion-{taken_at.astimezone(UTC):{_STAMP}}Z-{kind}.zip"


def kept_backups() -> list[Kept]:
    """Newest first. A file under any other name is neither listed nor ever deleted."""
    found = []
    for path in backups_folder().glob("legion-*.zip"):
        if named := _NAME.fullmatch(path.name):
            with suppress(OSError, ValueError):
                taken_at = datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC)
                found.append(Kept(taken_at, Kind(named[2]), path.stat().st_size, path))
    return sorted(found, reverse=True)


def latest_backup() -> Kept | None:
    # One dated ahead, by a clock that was wrong, mustn't put off the next.
    now = timezone.now()
    return next((kept for kept in kept_backups() if kept.taken_at <= now), None)


def latest_failure() -> Failure | None:
    """None once a later backup has succeeded."""
    return failure_in(_failure_note())


def failure_in(note: Path) -> Failure | None:
    try:
        at = datetime.fromtimestamp(note.stat().st_mtime, UTC)
        cause = note.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return None
    return Failure(at, cause or "The disk is full")  # too full even for the note


def require_room_for_a_backup() -> None:
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    latest = latest_backup()
    require_room(backups_folder(), latest.size if latest else 0)


def keep_backup(kind: Kind) -> Path:
    """Older ones of its kind go only once the new one has been read back."""
    with _turn():
        return _keep(kind)


def keep_backups_current() -> None:
    """For the sweep."""
    if _is_due():
        send_on_commit(take_daily_backup)


# Routed to the Lab's queue, where a long one holds up no roll.
@shared_task
def take_daily_backup() -> None:
    try:
        with _turn().acquire(blocking=False):
            if _is_due():
                _keep(Kind.DAILY)
    except Timeout:
        pass  # another worker is taking it
    except Exception as error:
        _note_failure(error)
        _tell_commissioners(cause_of(error))


def _is_due() -> bool:
    now, failure = timezone.now(), latest_failure()
    if failure and abs(now - failure.at) < BETWEEN_TRIES:
        return False
    ages = (now - kept.taken_at for kept in kept_backups() if kept.kind == Kind.DAILY)
    is_current = any(timedelta(0) <= age < BETWEEN_BACKUPS for age in ages)
    return not is_current and Handler.objects.exists()


def _turn() -> FileLock:
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    return FileLock(backups_folder() / ".lock")


def _keep(kind: Kind) -> Path:
    for abandoned in backups_folder().glob(f".*{UNFINISHED}"):
        abandoned.unlink()
    require_room_for_a_backup()
    path = backups_folder() / file_name(kind, timezone.now())
    with whole_or_not_at_all(path) as file:
        write_backup(file, kind)
        file.seek(0)
        Backup(file).verify()
    _failure_note().unlink(missing_ok=True)
    others = [kept for kept in kept_backups() if kept.kind == kind and kept.path != path]
    for kept in others[MOST_KEPT[kind] - 1 :]:
        kept.path.unlink()
    return path


def _failure_note() -> Path:
    # A file, since a backup is also taken when the database is not yet fit to write to.
    return Path(settings.DATA_DIR, ".backup-failed")


def _note_failure(error: Exception) -> None:
    is_a_fault = not isinstance(error, OSError)
    logger.error("The backup failed: %s.", cause_of(error), exc_info=is_a_fault)
    with suppress(OSError):
        _failure_note().write_text(cause_of(error), encoding="utf-8")


@action
def _tell_commissioners(cause: str) -> None:
    notify(
        Handler.objects.commissioners(),
        "The daily backup failed",
        body=f"{cause}. Legion tries again every hour, and the earlier backups are still there.",
        link="/office/backups/",
        key=f"backup failed on {timezone.now():%Y-%m-%d}",
    )
    staff_needed.send(Need.FAILURE, reverse("health"), "daily backup")
