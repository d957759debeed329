"""Who may see a wrestler's current strategy list."""

from legion.core.actions import action
from legion.core.log import record
from legion.core.notices import notify
from legion.core.refusals import Refusal
from legion.engine.moves import Move
from roster.models import Handler, Wrestler
from roster.permissions import handles, require_handler_of


def own_strategy(viewer: object, wrestler: Wrestler) -> tuple[Move, ...]:
    """The list for its handler, and nothing for anyone else."""
    return wrestler.strategy_list if handles(viewer, wrestler) else ()


@action
def look_at_strategy(*, actor: Handler, wrestler: Wrestler) -> tuple[Move, ...]:
    """Staff usually play too, so each look at someone else's list is logged and told."""
    require_handler_of(actor, wrestler, or_staff=True)
    if not wrestler.wrestles:
        raise Refusal(f"{wrestler} doesn't wrestle, and so has no strategy list.")
    if not handles(actor, wrestler):
        summary, link = f"looked at the strategy list of {wrestler}", wrestler.get_absolute_url()
        record(actor, summary, link=link)
        notify([wrestler.handler], f"{actor} {summary}", link=link)
    return wrestler.strategy_list
