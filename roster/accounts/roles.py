"""Who runs the league."""

from legion.core.actions import action
from legion.core.log import record_about
from legion.core.notices import notify
from legion.core.refusals import Refusal
from roster.accounts.models import Handler, Role
from roster.permissions import require_commissioner
from roster.signals import handler_trusted


def require_another_commissioner(leaving: Handler) -> None:
    if leaving.is_commissioner and Handler.objects.commissioners().count() == 1:
        raise Refusal("A league needs a commissioner. Give someone else that role first.")


@action
def give_role(*, actor: Handler, handler: Handler, role: str) -> None:
    require_commissioner(actor)
    if role not in Role.values:
        raise Refusal("Choose a role from the list.", field="role")
    if not handler.is_active:
        raise Refusal("That account has been closed.")
    if role == handler.role:
        return
    if handler.is_barred and role != Role.HANDLER:
        raise Refusal("That account is suspended or banned. Let it back in first.")
    require_another_commissioner(handler)
    handler.role, handler.vouched_for = role, True
    handler.save(update_fields=["role", "vouched_for"])
    link, own = handler.get_absolute_url(), handler == actor
    record_about(actor, f"gave the role of {role} to", handler, own_interest=own)
    if not own:
        notify([handler], f"You are now a {role}", link=link)
    handler_trusted.send(handler)
