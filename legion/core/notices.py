"""Telling people things."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet
from django.utils import timezone

from legion.core.actions import action
from legion.core.mail import mail_is_set_up
from legion.core.models import Notice
from legion.core.queue import send_on_commit
from legion.core.signals import summing_up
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
    mails: bool = True,
    about: str = "",
    lasts: bool = False,
) -> None:
    """Nobody is told twice about one `key`. Closed accounts, and None, are passed over.

    One that `spoils` a result, even by arriving, is never e-mailed. Nor is one to somebody
    who is suspended or banned.

    One `about` a show (give its `key`) takes the place of the last about it, and sums the show up.
    If it `lasts`, those that follow repeat it.
    """
    now = timezone.now()
    people = {person.pk: person for person in recipients if person and person.is_active}
    if about and key:
        told = Notice.objects.filter(recipient__in=people, key=key)
        for pk in told.values_list("recipient", flat=True):
            del people[pk]
    thread = Notice.objects.filter(about=about, recipient__in=list(people))
    if about:
        thread.filter(is_replaced=False).update(is_replaced=True, read_at=now)
    by_mail = {
        pk
        for pk, person in people.items()
        if mail_is_set_up()
        and mails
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
                about=about,
                is_lasting=lasts,
                created_at=now,
                stale_at=stale_at,
                mail_due_at=now if pk in by_mail else None,
            )
            for pk in people
        ),
        ignore_conflicts=True,
    )
    if about:
        _sum_up(about, thread)
    outgoing = Notice.objects.filter(recipient__in=by_mail, mail_due_at=now)
    for pk in outgoing.values_list("pk", flat=True):
        send_on_commit(mail_notice, pk)


def sum_up_again(about: str, only_for: AbstractBaseUser | None = None) -> None:
    """A step. It brings the summaries up to date, and marks none as new."""
    thread = Notice.objects.filter(about=about)
    _sum_up(about, thread.filter(recipient=only_for.pk) if only_for else thread)


def _sum_up(about: str, thread: QuerySet[Notice]) -> None:
    if not (latest := list(thread.filter(is_replaced=False))):
        return
    lines = defaultdict(list)
    for pk, line in summing_up.ask(about, [notice.recipient_id for notice in latest]):
        lines[pk].append(line)
    for earlier in thread.filter(is_replaced=True, is_lasting=True).order_by("pk"):
        lines[earlier.recipient_id].append(_on_one_line(earlier))
    for notice in latest:
        notice.summary = "\n".join(lines[notice.recipient_id])
    Notice.objects.bulk_update(latest, ["summary"], batch_size=100)


def _on_one_line(notice: Notice) -> str:
    parts = filter(None, map(str.strip, [notice.subject, *notice.body.splitlines()]))
    return " ".join(one if one.rstrip("”")[-1:] in ".!?" else f"{one}." for one in parts)


@action
def mark_read(*, reader: AbstractBaseUser, ids: range) -> None:
    """By a range of ids, so that a notice that came after the page was drawn stays unread."""
    unread = Notice.objects.visible_to(reader).filter(read_at=None)
    unread.filter(pk__gte=ids.start, pk__lt=ids.stop).update(read_at=timezone.now())
