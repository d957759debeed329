"""Spending the attribute points that levels bring."""

from collections.abc import Mapping

from legion.core.actions import action
from legion.core.log import record
from legion.core.refusals import NotAllowed, Refusal
from legion.engine import legality
from legion.engine.moves import ATTRIBUTES, Attribute
from roster.accounts.models import Handler
from roster.permissions import handles
from roster.seasons.models import Season
from roster.signals import sheet_changed
from roster.wrestlers.models import ATTRIBUTE_FIELDS, Wrestler


def may_spend(viewer: object, wrestler: Wrestler) -> bool:
    """A spent point can't be moved, so staff choose only for a wrestler who has no handler."""
    is_staff = isinstance(viewer, Handler) and viewer.is_staff
    return handles(viewer, wrestler) or (is_staff and wrestler.handler_id is None)


def require_spender(actor: Handler, wrestler: Wrestler) -> None:
    if not may_spend(actor, wrestler):
        raise NotAllowed(f"Only the handler of {wrestler} can do that.")
    if not wrestler.wrestles:
        raise Refusal(f"{wrestler} doesn't wrestle, and so has no points.")


@action
def spend_point(*, actor: Handler, wrestler: Wrestler, attribute: Attribute, to: int) -> None:
    """Raise an attribute by one. Naming the new value makes a double click spend once."""
    require_spender(actor, wrestler)
    if not wrestler.has_attributes:
        raise Refusal(f"{wrestler} has no attributes yet. Finish the sheet first.")
    attributes = wrestler.attributes
    if attributes[attribute] == to:
        return
    if to < attributes[attribute]:
        raise Refusal(f"{attribute} is {attributes[attribute]}, and points can only be added.")
    if to > legality.MAX_ATTRIBUTE:
        raise Refusal(f"{attribute} can't go above {legality.MAX_ATTRIBUTE}.")
    if to != attributes[attribute] + 1:
        raise Refusal(f"{attribute} is {attributes[attribute]} now. Add one point at a time.")
    if wrestler.unspent_points < 1:
        raise Refusal(f"{wrestler} has no points left to spend.")
    _save(wrestler, attributes | {attribute: to}, spent=[*wrestler.points_spent, attribute])
    _log_staff(actor, wrestler, f"raised the {attribute} of {wrestler} to {to}")


@action
def share_out_again(
    *, actor: Handler, wrestler: Wrestler, attributes: Mapping[Attribute, int]
) -> None:
    """Or for the first time, for a wrestler who moved in with none."""
    require_spender(actor, wrestler)
    again = " again" if wrestler.has_attributes else ""
    if again and not Season.current().resharing_open:
        raise Refusal("Points can be shared out again only between seasons, until the draft.")
    shares = {name: attributes.get(name, 0) for name in ATTRIBUTES}
    problems = [
        *legality.attribute_problems(shares),
        *legality.points_problems(shares, wrestler.points),
    ]
    if problems:
        raise Refusal(*(problem.message for problem in problems))
    if shares != wrestler.attributes:
        _save(wrestler, shares, spent=[])
        figures = ", ".join(f"{name} {value}" for name, value in shares.items())
        _log_staff(actor, wrestler, f"shared out the points of {wrestler}{again}: {figures}")


def _save(wrestler: Wrestler, attributes: dict[Attribute, int], *, spent: list[Attribute]) -> None:
    wrestler.set_attributes(attributes)
    wrestler.points_spent = spent
    wrestler.save(update_fields=[*ATTRIBUTE_FIELDS.values(), "points_spent"])
    sheet_changed.send()


def _log_staff(actor: Handler, wrestler: Wrestler, summary: str) -> None:
    if not handles(actor, wrestler):
        record(actor, summary, link=wrestler.get_absolute_url())
