"""What a handler should know about their standing orders, having just saved their usual list."""

from collections.abc import Iterator

from matches.standing_orders.advance import lists_to_come, why_unusable
from matches.standing_orders.conditional import stand_in_notes
from matches.standing_orders.in_use import is_in_use
from roster.accounts.models import Handler
from roster.permissions import handles
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler


def notes_on_saving(viewer: Handler, wrestler: Wrestler) -> Iterator[str]:
    if not handles(viewer, wrestler):
        return
    if is_in_use(HouseRule.ORDERS):
        yield from stand_in_notes(wrestler)
    for filed in lists_to_come(Season.current()).filter(wrestler=wrestler):
        if not why_unusable(filed):
            yield f"{filed.show} will still use the list that you filed for it."
