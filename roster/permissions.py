"""Who may do what. Every action starts by asking one of these."""

from collections.abc import Iterable

from legion.core.refusals import NotAllowed
from roster.accounts.models import Handler
from roster.wrestlers.models import Wrestler


def require_staff(actor: Handler) -> None:
    if not actor.is_staff:
        raise NotAllowed("Only a booker or the commissioner can do that.")


def require_commissioner(actor: Handler) -> None:
    if not actor.is_commissioner:
        raise NotAllowed("Only the commissioner can do that.")


def handles(viewer: object, wrestler: Wrestler) -> bool:
    return isinstance(viewer, Handler) and viewer.is_active and wrestler.handler_id == viewer.pk


def require_handler_of(actor: Handler, wrestler: Wrestler, *, or_staff: bool = False) -> None:
    if not (handles(actor, wrestler) or (or_staff and actor.is_staff)):
        raise NotAllowed(f"Only the handler of {wrestler.name} can do that.")


def has_interest(actor: Handler | None, wrestlers: Iterable[Wrestler]) -> bool:
    """Whether a decision about these wrestlers is to be marked as the actor's own interest."""
    return any(handles(actor, wrestler) for wrestler in wrestlers)
