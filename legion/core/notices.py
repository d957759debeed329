"""Telling people things."""

from collections.abc import Iterable

from django.contrib.auth.base_user import AbstractBaseUser

from legion.core.models import Notice


def notify(
    recipients: Iterable[AbstractBaseUser | None],
    subject: str,
    *,
    body: str = "",
    link: str = "",
    key: str = "",
) -> None:
    """Nobody is told twice about one `key`. Closed accounts, and None, are passed over."""
    Notice.objects.bulk_create(
        (
            Notice(recipient_id=pk, subject=subject, body=body, link=link, key=key)
            for pk in {person.pk for person in recipients if person and person.is_active}
        ),
        ignore_conflicts=True,
    )
