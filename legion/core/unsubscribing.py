"""The link in every notice e-mail that stops them, with no login."""

import re

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from legion.core.actions import action


def _token(person: AbstractBaseUser) -> str:
    # It signs the address too, so a mailbox that the person has left loses its say.
    signed = f"{person.pk} {getattr(person, 'email', '')}"
    signature = salted_hmac("unsubscribe", signed, algorithm="sha256").hexdigest()[:32]
    return f"{person.pk}-{signature}"


def unsubscribe_path(person: AbstractBaseUser) -> str:
    return reverse("unsubscribe", args=[_token(person)])


def recipient_of(token: str) -> AbstractBaseUser | None:
    parts = re.fullmatch(r"([0-9]{1,18})-[0-9a-f]{32}", token)
    people = get_user_model().objects.filter(is_active=True)
    person = people.filter(pk=parts[1]).first() if parts else None
    return person if person and constant_time_compare(token, _token(person)) else None


@action
def stop_notice_mail(*, token: str) -> None:
    if person := recipient_of(token):
        get_user_model().objects.filter(pk=person.pk).update(wants_email=False)
