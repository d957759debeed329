"""The options that turn house rules on."""

import argparse
from dataclasses import replace

from legion.cli.terminal import whole_number
from legion.engine.house.registry import SWITCHED, switched
from legion.engine.house.rules import MAX_TIME_LIMIT, MIN_TIME_LIMIT, Billing, HouseRules

_NO_LIMIT = 0


def add_switch(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "--house",
        type=_rule_names,
        action="extend",
        metavar="RULES",
        help=f"{purpose}, parted by commas: {', '.join(SWITCHED)}, all or none",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_switch(parser, "the house rules to roll under")
    parser.add_argument(
        "--billing",
        choices=[billing.value for billing in Billing],
        help="the place on the card, which sets how many strategy cards are dealt; "
        "default: mid-card",
    )
    parser.add_argument(
        "--feud",
        action=argparse.BooleanOptionalAction,
        help="a feud match, where a strategy card can be discarded for Juiced",
    )
    parser.add_argument(
        "--time-limit", type=_turns, metavar="N", help="a draw after this many turns, or none"
    )


def with_options(house: HouseRules, args: argparse.Namespace) -> HouseRules:
    if args.house is not None:
        house = switched(house, args.house)
    if house.cards and args.billing:
        house = replace(house, cards=replace(house.cards, billing=Billing(args.billing)))
    if house.cards and args.feud is not None:
        house = replace(house, cards=replace(house.cards, feud=args.feud))
    if args.time_limit is not None:
        house = replace(house, time_limit=args.time_limit or None)
    return house


def _rule_names(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    if names in (["all"], ["none"]):
        return list(SWITCHED) if names == ["all"] else []
    for name in names or [""]:
        if name.startswith("time"):
            raise argparse.ArgumentTypeError("give a time limit as --time-limit N")
        if name not in SWITCHED:
            known = f"{', '.join(SWITCHED)}; or all or none, alone"
            raise argparse.ArgumentTypeError(f"{name[:40]!r} isn't a house rule: use {known}")
    return names


def _turns(text: str) -> int:
    return _NO_LIMIT if text == "none" else whole_number(MIN_TIME_LIMIT, MAX_TIME_LIMIT)(text)
