"""What standing orders and check-ins add to the league."""

from django.db.models import Q

from legion.core.backup_policy import AS_THE_SITE_SHOWS, WHOLE
from legion.core.features import Feature, Link, Rows, by_season
from matches.standing_orders import to_dos
from matches.standing_orders.models import AdvanceList
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.signals import handler_left


def _corners(handler: Handler) -> Rows:
    with_orders = handler.wrestlers.exclude(Q(stored_preferences={}) & Q(stored_orders={}))
    return [
        {"wrestler": one.name, "cards": one.stored_preferences, "orders": one.stored_orders}
        for one in with_orders
    ]


def _advance_lists(handler: Handler) -> Rows:
    filed = AdvanceList.objects.visible_to(handler).order_by("pk")
    return filed.values("wrestler__name", "show__season__name", "show__week", "strategy")


def _check_ins(handler: Handler) -> Rows:
    return handler.check_ins.order_by("pk").values("show__season__name", "show__week", "state")


FEATURE = Feature(
    switches={
        HouseRule.CARDS: None,
        HouseRule.ORDERS: None,
        HouseRule.ADVANCE_ORDERS: None,
        HouseRule.CHECK_INS: Link("Check-ins", by_season("check-ins")),
    },
    to_dos=[to_dos.for_viewer],
    reactions=[handler_left.then(lambda handler: handler.check_ins.all().delete())],
    personal_data={
        "standing_orders": _corners,
        "advance_lists": _advance_lists,
        "check_ins": _check_ins,
    },
    backup={"matches.AdvanceList": AS_THE_SITE_SHOWS, "matches.CheckIn": WHOLE},
    lost_in_download={
        HouseRule.CARDS: "card preferences",
        HouseRule.ORDERS: "conditional orders",
        HouseRule.ADVANCE_ORDERS: "orders in advance",
    },
)
