"""What is left to do after moving in: finding each character's handler, and finishing sheets."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from legion.core.actions import action
from legion.core.refusals import Refusal
from legion.core.text import name_key
from legion.engine.moves import Attribute, Move
from roster.accounts.models import Handler
from roster.permissions import require_staff
from roster.wrestlers.careers import hand_over
from roster.wrestlers.editing import set_strategy
from roster.wrestlers.models import Wrestler
from roster.wrestlers.points import require_spender, share_out_again


def awaiting_handlers() -> dict[str, list[Wrestler]]:
    """For staff only. By the key of the handler's name, however each row spelt it."""
    stables = defaultdict(list)
    for wrestler in Wrestler.objects.exclude(awaited_handler="").only("name", "awaited_handler"):
        stables[name_key(wrestler.awaited_handler).removeprefix("@")].append(wrestler)
    return dict(sorted(stables.items()))


@action
def hand_over_awaited(*, actor: Handler, awaited: str, to: Handler) -> None:
    """`awaited` is a key of `awaiting_handlers`. The log is public, so it doesn't give the name."""
    require_staff(actor)
    stable = awaiting_handlers().get(awaited)
    if not stable:
        raise Refusal("Nobody is waiting for that handler any more.")
    for wrestler in stable:
        hand_over(actor=actor, wrestler=wrestler, to=to, reason="Theirs before the league moved.")


@action
def finish_sheet(
    *,
    actor: Handler,
    wrestler: Wrestler,
    attributes: Mapping[Attribute, int],
    strategy: Sequence[Move],
    finisher: str,
) -> None:
    """Attributes or a list that the wrestler has already are kept."""
    require_spender(actor, wrestler)
    if not wrestler.lacks:
        raise Refusal(f"The sheet of {wrestler} is finished already.")
    if not wrestler.has_attributes:
        share_out_again(actor=actor, wrestler=wrestler, attributes=attributes)
    set_strategy(
        actor=actor,
        wrestler=wrestler,
        strategy=wrestler.strategy_list or strategy,
        finisher=finisher,
        reason="They moved in with an unfinished sheet, and have no handler.",
    )
