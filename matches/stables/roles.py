"""Who has a say in a stable."""

from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import NotAllowed, Refusal
from legion.core.text import checked_reason
from matches.stables.models import Stable
from roster.accounts.models import Handler, Viewer
from roster.permissions import handles, has_interest
from roster.wrestlers.models import Wrestler


def leader_of(stable: Stable) -> Handler | None:
    """The handler of its longest-serving member, so it passes on by itself."""
    members = stable.members.current().select_related("wrestler__handler")
    handlers = (member.wrestler.handler for member in members)
    return next((handler for handler in handlers if handler and not handler.is_barred), None)


def speaks_for(viewer: Viewer, wrestler: Wrestler) -> bool:
    """Staff agree for nobody but a character with no handler."""
    return handles(viewer, wrestler) or (viewer.is_staff and wrestler.handler_id is None)


def require_leader(actor: Handler, stable: Stable) -> None:
    if not (actor.is_staff or actor == leader_of(stable)):
        raise NotAllowed("Only staff, or the handler of its longest-serving member, can do that.")


def require_together(stable: Stable) -> None:
    if stable.disbanded_at:
        raise Refusal(f"{stable} has disbanded.")


def lead(actor: Handler, stable: Stable, deed: str, reason: str) -> None:
    """A step. Staff who act in the leader's place give a reason. `deed` leads up to "a stable"."""
    require_leader(actor, stable)
    if actor != leader_of(stable):
        account_for(actor, stable, deed, reason)


def account_for(actor: Handler, stable: Stable, deed: str, reason: str) -> None:
    reason = checked_reason(reason)
    own_interest = has_interest(actor, (one.wrestler for one in stable.members.current()))
    link = stable.get_absolute_url() if stable.formed_at else ""
    # Unnamed, since the name may be what is wrong.
    summary = f"{deed} a {stable.noun}"
    record(actor, summary, reason=reason, link=link, own_interest=own_interest)
    tell_members(stable, f"{actor} {deed} {stable}", but=actor, body=reason)


def tell_members(stable: Stable, subject: str, *, but: Handler | None, body: str = "") -> None:
    handlers = Handler.objects.filter(wrestlers__spells__in=stable.members.current())
    others = (handler for handler in handlers if handler != but)
    notify(others, subject, body=body, link=stable.get_absolute_url())
