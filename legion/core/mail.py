"""The outbox: e-mail that is sent in the background, and tried again when it fails."""

from __future__ import annotations

import logging
from collections.abc import Callable
from datetime import timedelta
from email.utils import make_msgid
from smtplib import SMTP
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from celery import Task
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.encoding import iri_to_uri

from legion.core.models import League, Outgoing
from legion.core.queue import Respite, send_on_commit

logger = logging.getLogger(__name__)

RETRY_MINUTES = (2, 10, 60, 360)
MAX_SUBJECT_LENGTH = 200
MOST_IN_A_SWEEP = 20

_respite = Respite(seconds=60)

mail_tried = Signal()
"""For the record of failures. It gives the `error`, or None if the letter went."""

Row = TypeVar("Row", bound=Outgoing)


class Letter(NamedTuple):
    to: str
    subject: str
    paragraphs: list[str]
    unsubscribe_link: str = ""


def mail_is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def due(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.filter(mail_due_at__lte=timezone.now()).order_by("mail_due_at")


def resend_due(rows: QuerySet[Row], task: Task[Any, Any]) -> None:
    for pk in due(rows).values_list("pk", flat=True)[:MOST_IN_A_SWEEP]:
        send_on_commit(task, pk)


def deliver(rows: QuerySet[Row], pk: int, write: Callable[[Row, League], Letter | None]) -> None:
    """Send one row's letter if it is due. `write` returns None for one that is no longer wanted."""
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    if _respite.covers(server):
        return  # It stays due, for the sweep.
    row = due(rows).filter(pk=pk).first()
    if row is None:
        return
    tries, retry_at = row.mail_tries, None
    if tries < len(RETRY_MINUTES):
        retry_at = timezone.now() + timedelta(minutes=RETRY_MINUTES[tries])
    # Booking the next try claims this one, so a second worker finds nothing to do.
    if not due(rows).filter(pk=pk).update(mail_tries=tries + 1, mail_due_at=retry_at):
        return
    league = League.current()
    if mail_is_set_up() and (letter := write(row, league)):
        began = monotonic()
        try:
            _send(letter, league)
        except (OSError, ValueError) as error:
            if monotonic() - began >= settings.EMAIL_TIMEOUT:
                _respite.give(server)
            outlook = "it will be tried again" if retry_at else "that was the last try"
            logger.warning("Could not send an e-mail, and %s: %s", outlook, error)
            mail_tried.send(None, error=error)
            return
        mail_tried.send(None, error=None)
    rows.filter(pk=pk).update(mail_due_at=None)


def _send(letter: Letter, league: League) -> None:
    subject = " ".join(f"[{league.name}] {letter.subject}".split())[:MAX_SUBJECT_LENGTH]
    # A mail reader would decode "=?utf-8?q?...?=" in a name, where it should show it.
    subject = subject.replace("=?", "=\N{WORD JOINER}?")
    body = "\n\n".join(filter(None, letter.paragraphs))
    headers = {
        "Auto-Submitted": "auto-generated",
        "Message-ID": make_msgid(domain=settings.EMAIL_OWN_NAME),
    }
    if letter.unsubscribe_link:
        headers["List-Unsubscribe"] = f"<{iri_to_uri(letter.unsubscribe_link)}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    EmailMessage(subject, body, to=[letter.to], headers=headers).send()


class NamedBackend(EmailBackend):
    """Gives a mail server the site's own name. Django would give the machine's."""

    @property
    def connection_class(self) -> Any:
        connect = super().connection_class

        def connect_by_name(host: str, port: int, **options: Any) -> SMTP:
            return connect(host, port, **options | {"local_hostname": settings.EMAIL_OWN_NAME})

        return connect_by_name


def send_afresh(rows: QuerySet[Row], task: Task[Any, Any], **whose: Any) -> None:
    """Put a letter in the outbox, in place of any like it that is waiting."""
    row, _ = rows.update_or_create(
        **whose, defaults={"mail_due_at": timezone.now(), "mail_tries": 0}
    )
    send_on_commit(task, row.pk)
