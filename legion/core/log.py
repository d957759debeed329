"""The action log."""

from django.contrib.auth.base_user import AbstractBaseUser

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


def release(held_for: str) -> None:
    LogEntry.objects.filter(held_for=held_for).update(held_for="")
