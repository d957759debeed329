"""A record of what has gone wrong in the background, for staff who never see the server's log."""

import logging
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from celery.signals import task_failure, task_success
from django import db
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from legion.core.mail import mail_tried
from legion.core.outages import is_disk_full, is_outage
from legion.core.signals import Need, staff_needed
from legion.ops.models import Failure

logger = logging.getLogger(__name__)

MAIL = "mail"
KEPT_FOR = timedelta(days=30)
CURRENT_FOR = timedelta(days=2)
"""Every job is tried again sooner than this, so after it the job is no longer wanted."""

_DATABASE_CAUSE = "The database was busy, full or out of reach."
# The first that fits.
_MAIL_CAUSES: dict[type[Exception], str] = {
    smtplib.SMTPAuthenticationError: "The mail server refused the user name or password.",
    smtplib.SMTPSenderRefused: "The mail server refused the address in DEFAULT_FROM_EMAIL.",
    smtplib.SMTPRecipientsRefused: "The mail server refused a handler's address.",
    smtplib.SMTPDataError: "The mail server refused the message.",
    smtplib.SMTPNotSupportedError: "The mail server doesn't offer that encryption or login.",
    ssl.SSLError: "No secure connection could be made to the mail server.",
    OSError: "The mail server couldn't be reached, or hung up.",
    Exception: "An address couldn't be written into the message.",
}


def note_failure(job: str, cause: str) -> None:
    """`cause` is shown to all staff: give plain words, or `cause_of` an exception."""
    now, key = timezone.now(), {"job": job, "cause": cause[:300]}
    with _if_the_database_can():
        repeated = Failure.objects.filter(**key)
        if not repeated.update(times=F("times") + 1, last_at=now, has_recovered=False):
            first = Failure(**key, first_at=now, last_at=now)
            Failure.objects.bulk_create([first], ignore_conflicts=True)
        staff_needed.send(Need.FAILURE, reverse("health"), job)


def note_success(*jobs: str) -> None:
    """It writes only if one of them had been failing."""
    with _if_the_database_can():
        failing = Failure.objects.filter(job__in=jobs, has_recovered=False)
        if failing.exists():
            failing.update(has_recovered=True)


def cause_of(error: BaseException) -> str:
    """From the kind of error, and never from its message."""
    if is_disk_full(error):
        return "The disk is full."
    if is_outage(error):
        return _DATABASE_CAUSE
    if isinstance(error, PermissionError):
        return "Legion isn't allowed to use a file or folder that it needs."
    return f"Legion hit a fault ({type(error).__name__})."


def current_failures() -> QuerySet[Failure]:
    return Failure.objects.filter(has_recovered=False, last_at__gt=timezone.now() - CURRENT_FOR)


def job_name(job: Any) -> str:
    """A sweeper's, in the form that Celery gives a task's."""
    return f"{job.__module__}.{job.__name__}"


@contextmanager
def _if_the_database_can() -> Iterator[None]:
    try:
        yield
    except db.Error as error:
        logger.warning("Could not update the record of failures: %s", error)


@task_failure.connect
def _task_failed(sender: Any, exception: BaseException, **_: object) -> None:
    note_failure(sender.name, cause_of(exception))


@task_success.connect
def _task_worked(sender: Any, **_: object) -> None:
    note_success(sender.name)


@receiver(mail_tried)
def _mail_tried(error: Exception | None, **_: object) -> None:
    if error is None:
        note_success(MAIL)
    else:
        note_failure(
            MAIL, next(why for kind, why in _MAIL_CAUSES.items() if isinstance(error, kind))
        )
