"""Who may see a wrestler's current strategy list."""

from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.engine.moves import Move
from roster.accounts.models import Handler
from roster.permissions import handles, require_handler_of
from roster.wrestlers.models import Wrestler


def own_strategy(viewer: object, wrestler: Wrestler) -> tuple[Move, ...]:
    """The list for its handler, and nothing for anyone else."""
    return wrestler.strategy_list if handles(viewer, wrestler) else ()


@action
def look_at_strategy(*, actor: Handler, wrestler: Wrestler) -> tuple[Move, ...]:
    require_handler_of(actor, wrestler, or_staff=True)
    account_for_look(actor, wrestler, "strategy list")
    return wrestler.strategy_list


def account_for_look(actor: Handler, wrestler: Wrestler, what: str) -> None:
    """A step. Staff usually play too, so each look at someone else's secrets is logged and told."""
    if not wrestler.wrestles:
        raise Refusal(f"{wrestler} doesn't wrestle, and so has no {what}.")
    if not handles(actor, wrestler):
        summary, link = f"looked at the {what} of {wrestler}", wrestler.get_absolute_url()
        record(actor, summary, link=link)
        notify([wrestler.handler], f"{actor} {summary}", link=link)
