"""The part of a handler's download that holds their standing orders and check-ins."""

from django.db.models import Q

from matches.standing_orders.models import AdvanceList
from roster.accounts.models import Handler
from roster.accounts.views.season_data import Rows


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


PARTS = {"standing_orders": _corners, "advance_lists": _advance_lists, "check_ins": _check_ins}
