"""Changing a wrestler's conditional orders: their other lists, and the lines that call for them.

The lists are stored as their handler last saved them. `Wrestler.orders` fits them to the moves of
the day, so changing the moves, or changing them back, loses nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

from legion.core.actions import action
from legion.core.refusals import Refusal
from legion.core.text import checked_name
from legion.engine.house.cases import read_case
from legion.engine.house.corner import MAIN_LIST, MAX_LIST_NAME_LENGTH, NamedList, Orders
from legion.engine.house.house_json import orders_to_json
from legion.engine.house.legality import orders_problems
from legion.engine.moves import Move
from legion.engine.phrases import join_names
from matches.standing_orders.in_use import require_in_corner
from roster.accounts.models import Handler
from roster.seasons.house_rules import HouseRule
from roster.wrestlers.models import Wrestler
from roster.wrestlers.refitting import stand_ins


def list_names(orders: Orders) -> list[str]:
    return [MAIN_LIST, *(other.name for other in orders.lists)]


def stand_in_notes(wrestler: Wrestler) -> list[str]:
    """For each list that was saved before the wrestler's moves changed."""
    return [
        f"In the list “{other.name}”, "
        + join_names([f"{new.name} stands in for {old.name}" for old, new in swaps.items()])
        + "."
        for other in wrestler.orders_as_saved.lists
        if (swaps := stand_ins(other.strategy, wrestler.strategy_list))
    ]


def list_problems(strategy: Sequence[Move], wrestler: Wrestler) -> list[str]:
    """Why these moves can't be one of the wrestler's other lists."""
    trial = Orders((NamedList("-", tuple(strategy)),))
    findings = orders_problems(trial, wrestler.strategy_list)
    return [finding.message.partition(": ")[2] for finding in findings]


def line_problems(lines: Sequence[str], wrestler: Wrestler) -> list[str]:
    trial = replace(wrestler.orders, cases=tuple(lines))
    return [finding.message for finding in orders_problems(trial, wrestler.strategy_list)]


@action
def set_orders(*, actor: Handler, wrestler: Wrestler, orders: Orders) -> None:
    """The lists and the lines together."""
    require_in_corner(actor, wrestler, HouseRule.ORDERS)
    lists = tuple(replace(one, name=_checked_name(one.name, "lists")) for one in orders.lists)
    _store(wrestler, _checked(replace(orders, lists=lists), wrestler))


@action
def set_lines(*, actor: Handler, wrestler: Wrestler, lines: Sequence[str]) -> None:
    require_in_corner(actor, wrestler, HouseRule.ORDERS)
    cases = _checked(replace(wrestler.orders, cases=tuple(lines)), wrestler).cases
    _store(wrestler, replace(wrestler.orders_as_saved, cases=cases))


@action
def save_list(
    *, actor: Handler, wrestler: Wrestler, place: int, name: str, strategy: Sequence[Move]
) -> None:
    """An empty `place`, counting from 0, takes a new list. Lines follow a list that is renamed."""
    require_in_corner(actor, wrestler, HouseRule.ORDERS)
    name = _checked_name(name, "name")
    if problems := list_problems(strategy, wrestler):
        raise Refusal(*problems, field="strategy")

    def with_the_list(orders: Orders) -> Orders:
        lists = list(orders.lists)
        lists[place : place + 1] = [NamedList(name, tuple(strategy))]
        changed = replace(orders, lists=tuple(lists))
        names = dict(zip(list_names(orders), list_names(changed), strict=False))
        cases = (read_case(line, list(names)) for line in orders.cases)
        lines = (str(replace(case, list_name=names[case.list_name])) for case in cases)
        return replace(changed, cases=tuple(lines))

    findings = orders_problems(with_the_list(wrestler.orders), wrestler.strategy_list)
    if problem := next(findings, None):
        raise Refusal(problem.message, field="name")
    _store(wrestler, with_the_list(wrestler.orders_as_saved))


@action
def remove_list(*, actor: Handler, wrestler: Wrestler, name: str) -> None:
    require_in_corner(actor, wrestler, HouseRule.ORDERS)
    orders = wrestler.orders_as_saved
    kept = tuple(other for other in orders.lists if other.name != name)
    if kept == orders.lists:
        return
    for number, line in enumerate(orders.cases, start=1):
        if read_case(line, list_names(orders)).list_name == name:
            raise Refusal(f"Line {number} uses “{name}”. Change that line or take it out first.")
    _store(wrestler, replace(orders, lists=kept))


def _checked_name(name: str, field: str) -> str:
    return checked_name(name, "A list's name", limit=MAX_LIST_NAME_LENGTH, field=field)


def _checked(orders: Orders, wrestler: Wrestler) -> Orders:
    """With each line in its standard spelling, which may be longer than what was typed."""
    _require_legal(orders, wrestler)
    lines = (str(read_case(line, list_names(orders))) for line in orders.cases)
    tidied = replace(orders, cases=tuple(lines))
    _require_legal(tidied, wrestler)
    return tidied


def _require_legal(orders: Orders, wrestler: Wrestler) -> None:
    if problems := list(orders_problems(orders, wrestler.strategy_list)):
        part = problems[0].part
        raise Refusal(*(one.message for one in problems if one.part == part), field=part)


def _store(wrestler: Wrestler, orders: Orders) -> None:
    wrestler.stored_orders = orders_to_json(orders)
    wrestler.save(update_fields=["stored_orders"])
