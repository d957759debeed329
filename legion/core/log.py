"""The action log."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.urls import reverse

from legion.core.models import LogEntry


def record(
    actor: AbstractBaseUser | None,
    summary: str,
    *,
    reason: str = "",
    link: str = "",
    own_interest: bool = False,
    held_for: str = "",
) -> None:
    """`summary` is a past-tense sentence without its subject, and never holds a strategy list."""
    LogEntry.objects.create(
        actor_id=actor.pk if actor else None,
        summary=summary,
        reason=reason,
        link=link,
        own_interest=own_interest,
        held_for=held_for,
    )


def record_about(
    actor: AbstractBaseUser | None,
    summary: str,
    person: AbstractBaseUser,
    *,
    reason: str = "",
    own_interest: bool = False,
    held_for: str = "",
) -> None:
    """The one way to name a person: `summary` leads up to the name, which `rename` can wipe."""
    named = f"{summary} {getattr(person, 'public_name', person)}"
    link = _page_of(person)
    record(actor, named, reason=reason, link=link, own_interest=own_interest, held_for=held_for)


def rename(person: AbstractBaseUser, name: str) -> None:
    """Call it while the person still has the old name."""
    old = person.get_username()
    for entry in LogEntry.objects.filter(link=_page_of(person)):
        if entry.summary.endswith(f" {old}"):
            entry.summary = entry.summary.removesuffix(old) + name
            entry.save(update_fields=["summary"])


def _page_of(person: AbstractBaseUser) -> str:
    return reverse("handler", args=[person.pk])


def release(held_for: str) -> None:
    LogEntry.objects.filter(held_for=held_for).update(held_for="")
