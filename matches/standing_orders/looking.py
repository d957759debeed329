"""Staff's logged look at a wrestler's standing orders."""

from dataclasses import dataclass

from legion.core.actions import action
from legion.engine.house.corner import CardPreferences, Orders
from matches.standing_orders.advance import lists_to_come
from matches.standing_orders.in_use import is_in_use
from matches.standing_orders.models import AdvanceList
from roster.accounts.models import Handler
from roster.permissions import require_handler_of
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.wrestlers.models import Wrestler
from roster.wrestlers.strategies import account_for_look

SECRET_RULES = (HouseRule.CARDS, HouseRule.ORDERS, HouseRule.ADVANCE_ORDERS)


@dataclass(frozen=True)
class StandingOrders:
    """A part is None where its rule isn't in use."""

    preferences: CardPreferences | None
    orders: Orders | None
    advance_lists: list[AdvanceList] | None


@action
def look_at_standing_orders(*, actor: Handler, wrestler: Wrestler) -> StandingOrders:
    require_handler_of(actor, wrestler, or_staff=True)
    account_for_look(actor, wrestler, "standing orders")
    filed = lists_to_come(Season.current()).filter(wrestler=wrestler)
    return StandingOrders(
        wrestler.card_preferences if is_in_use(HouseRule.CARDS) else None,
        wrestler.orders if is_in_use(HouseRule.ORDERS) else None,
        list(filed) if is_in_use(HouseRule.ADVANCE_ORDERS) else None,
    )
