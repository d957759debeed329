"""Telling people things."""

from collections.abc import Iterable
from datetime import datetime

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils import timezone

from legion.core.actions import action
from legion.core.mail import mail_is_set_up
from legion.core.models import Notice
from legion.core.queue import send_on_commit
from legion.core.tasks import mail_notice


def notify(
    recipients: Iterable[AbstractBaseUser | None],
    subject: str,
    *,
    body: str = "",
    link: str = "",
    key: str = "",
    stale_at: datetime | None = None,
    spoils: bool = False,
) -> None:
    """Nobody is told twice about one `key`. Closed accounts, and None, are passed over.

    One that `spoils` a result, even by arriving, is never e-mailed. Nor is one to somebody
    who is suspended or banned.
    """
    now = timezone.now()
    people = {person.pk: person for person in recipients if person and person.is_active}
    by_mail = {
        pk
        for pk, person in people.items()
        if mail_is_set_up()
        and not spoils
        and getattr(person, "takes_mail", False)
        and not getattr(person, "is_barred", False)
    }
    Notice.objects.bulk_create(
        (
            Notice(
                recipient_id=pk,
                subject=" ".join(subject.split()),
                body=body,
                link=link,
                key=key,
                created_at=now,
                stale_at=stale_at,
                mail_due_at=now if pk in by_mail else None,
            )
            for pk in people
        ),
        ignore_conflicts=True,
    )
    outgoing = Notice.objects.filter(recipient__in=by_mail, mail_due_at=now)
    for pk in outgoing.values_list("pk", flat=True):
        send_on_commit(mail_notice, pk)


@action
def mark_read(*, reader: AbstractBaseUser, ids: range) -> None:
    """By a range of ids, so that a notice that came after the page was drawn stays unread."""
    unread = Notice.objects.visible_to(reader).filter(read_at=None)
    unread.filter(pk__gte=ids.start, pk__lt=ids.stop).update(read_at=timezone.now())
