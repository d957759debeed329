"""Links that let people sign up."""

from datetime import timedelta

from django.utils import timezone

from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import Refusal
from legion.core.text import checked_text
from roster.accounts.models import MAX_LABEL_LENGTH, Handler, Invitation
from roster.permissions import require_staff

MAX_DAYS = 365
MAX_USES = 1_000


def live_invitation(token: str) -> Invitation | None:
    return Invitation.objects.live().filter(token=token).first() if token.isalnum() else None


@action
def invite(*, actor: Handler, label: str = "", days: int = 7, most_uses: int = 1) -> Invitation:
    require_staff(actor)
    if not 1 <= days <= MAX_DAYS:
        raise Refusal(f"A link lasts from 1 to {MAX_DAYS} days.", field="days")
    if not 1 <= most_uses <= MAX_USES:
        raise Refusal(f"A link lets in from 1 to {MAX_USES:,} people.", field="most_uses")
    people = "one person" if most_uses == 1 else f"up to {most_uses:,} people"
    record(actor, f"made an invitation link for {people}")
    return Invitation.objects.create(
        made_by=actor,
        label=checked_text(label, "The label", limit=MAX_LABEL_LENGTH, field="label"),
        expires_at=timezone.now() + timedelta(days=days),
        most_uses=most_uses,
    )


@action
def revoke_invitation(*, actor: Handler, invitation: Invitation) -> None:
    require_staff(actor)
    if invitation.revoked_at is None:
        invitation.revoked_at = timezone.now()
        invitation.save(update_fields=["revoked_at"])
        record(actor, "revoked an invitation link")
