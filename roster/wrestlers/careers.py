"""Changing hands, stepping away and coming back. A character's history stays through all of it."""

from legion.core.actions import action
from legion.core.log import record, record_about
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.core.text import MAX_NOTE_LENGTH, checked_reason, checked_text
from roster.accounts.actions import trust
from roster.accounts.models import Handler
from roster.permissions import handles, require_handler_of, require_staff
from roster.seasons.models import Season
from roster.signals import handler_trusted, roster_changed, wrestler_handed_over
from roster.wrestlers.ledger import carry_over
from roster.wrestlers.models import Wrestler

_DEEDS = {
    Wrestler.Status.ACTIVE: "brought back {}",
    Wrestler.Status.INACTIVE: "made {} inactive",
    Wrestler.Status.RETIRED: "retired {}",
}


@action
def hand_over(*, actor: Handler, wrestler: Wrestler, to: Handler | None, reason: str) -> None:
    """`to` None leaves the character with no handler."""
    require_staff(actor)
    reason, former = checked_reason(reason), wrestler.handler
    if to == former:
        return
    if to and not to.is_active:
        raise Refusal(f"The account of {to} is closed.", field="to")
    if to and to.is_barred:
        raise Refusal(f"{to} is suspended or banned.", field="to")
    if former:
        trust(former)  # This character may have been their only claim to it.
    wrestler.handler, wrestler.awaited_handler = to, ""
    wrestler.save(update_fields=["handler", "awaited_handler"])
    link = wrestler.get_absolute_url()
    own = actor in (former, to)
    if to:
        record_about(actor, f"handed {wrestler} to", to, reason=reason, own_interest=own)
    else:
        summary = f"left {wrestler} with no handler"
        record(actor, summary, reason=reason, link=link, own_interest=own)
    notify([former], f"You no longer handle {wrestler}", body=reason, link=link)
    notify([to], f"You now handle {wrestler}", body=reason, link=link)
    wrestler_handed_over.send(wrestler, former)
    if to:
        handler_trusted.send(to)


@action
def set_status(
    *, actor: Handler, wrestler: Wrestler, status: Wrestler.Status, reason: str = ""
) -> None:
    """Staff need a reason, unless the character is their own."""
    require_handler_of(actor, wrestler, or_staff=True)
    is_own = handles(actor, wrestler)
    reason = checked_text(
        reason, "A reason", limit=MAX_NOTE_LENGTH, field="reason", required=not is_own
    )
    if status == wrestler.status:
        return
    wrestler.status = status
    wrestler.save(update_fields=["status"])
    if status == Wrestler.Status.ACTIVE:
        carry_over(wrestler, Season.current())
    summary, link = _DEEDS[status].format(wrestler), wrestler.get_absolute_url()
    if actor.is_staff:
        record(actor, summary, reason=reason, link=link, own_interest=is_own)
    if not is_own:
        notify([wrestler.handler], f"{actor} {summary}", body=reason, link=link)
    roster_changed.send()
