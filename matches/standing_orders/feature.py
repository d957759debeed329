"""What standing orders and check-ins add to the league."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse

from legion.core.backup_policy import AS_THE_SITE_SHOWS, WHOLE
from legion.core.features import Feature, Rows, ToDo, season_link
from matches.shows.models import Show
from matches.standing_orders.advance import lists_to_come, why_unusable
from matches.standing_orders.check_ins import address_of_check_ins, attendance, silent
from matches.standing_orders.conditional import stand_in_notes
from matches.standing_orders.models import AdvanceList
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.seasons.models import Season
from roster.signals import handler_left


def to_dos(viewer: Handler, season: Season) -> list[ToDo]:
    areas = {
        HouseRule.CHECK_INS: _check_ins,
        HouseRule.ADVANCE_ORDERS: _advance_lists,
        HouseRule.ORDERS: _stand_ins,
    }
    return [
        to_do for rule, of in areas.items() if rule.is_on(season) for to_do in of(viewer, season)
    ]


def _check_ins(viewer: Handler, season: Season) -> Iterator[ToDo]:
    for show in season.shows.filter(week__gte=1, state=Show.State.ANNOUNCED):
        if silent(show).contains(viewer):
            text, url = f"Check in for {show}.", reverse("check-in", args=[show.pk])
            yield ToDo(text, url, "Check in", press=True, due=show.sheet_deadline)
    if flagged := [one for one in attendance(season) if one.flag] if viewer.is_commissioner else []:
        text = f"{flagged[0].handler} has missed {flagged[0].flag}."
        if len(flagged) > 1:
            text = f"{len(flagged):,} handlers are flagged for missing their check-ins."
        yield ToDo(text, address_of_check_ins(season), "Look into it")


def _advance_lists(viewer: Handler, season: Season) -> Iterator[ToDo]:
    for filed in lists_to_come(season).visible_to(viewer):
        url = reverse("advance-list", args=[filed.wrestler_id, filed.show_id])
        due, whose = filed.show.sheet_deadline, f"{filed.wrestler} in {filed.show}"
        if why_not := why_unusable(filed):
            yield ToDo(
                f"The list filed for {whose} can't be used. {why_not}", url, "Mend it", due=due
            )
        elif filed.show.state == Show.State.ANNOUNCED:
            text = f"The list that you filed for {whose} takes the place of the usual one."
            yield ToDo(text, url, "See it", due=due, optional=True)


def _stand_ins(viewer: Handler, season: Season) -> Iterator[ToDo]:
    for wrestler in viewer.wrestlers.bookable():
        if stand_in_notes(wrestler):
            text = f"The moves of {wrestler} have changed, and so have their other lists."
            yield ToDo(text, reverse("wrestler-orders", args=[wrestler.pk]), "Look them over")


def _corners(handler: Handler) -> Rows:
    with_orders = handler.wrestlers.exclude(Q(stored_preferences={}) & Q(stored_orders={}))
    return [
        {"wrestler": one.name, "cards": one.stored_preferences, "orders": one.stored_orders}
        for one in with_orders
    ]


def _own_advance_lists(handler: Handler) -> Rows:
    filed = AdvanceList.objects.visible_to(handler).order_by("pk")
    return filed.values("wrestler__name", "show__season__name", "show__week", "strategy")


def _own_check_ins(handler: Handler) -> Rows:
    return handler.check_ins.order_by("pk").values("show__season__name", "show__week", "state")


FEATURE = Feature(
    switches={
        HouseRule.CARDS: None,
        HouseRule.ORDERS: None,
        HouseRule.ADVANCE_ORDERS: None,
        HouseRule.CHECK_INS: season_link("Check-ins", "check-ins"),
    },
    to_dos=[to_dos],
    reactions=[handler_left.then(lambda handler: handler.check_ins.all().delete())],
    personal_data={
        "standing_orders": _corners,
        "advance_lists": _own_advance_lists,
        "check_ins": _own_check_ins,
    },
    backup={"matches.AdvanceList": AS_THE_SITE_SHOWS, "matches.CheckIn": WHOLE},
    lost_in_download={
        HouseRule.CARDS: "card preferences",
        HouseRule.ORDERS: "conditional orders",
        HouseRule.ADVANCE_ORDERS: "orders in advance",
    },
)
