"""The arguments that `roll` and `odds` share, and the bouts that they describe."""

import argparse
import os
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from legion.cli import house, terminal
from legion.cli.sheet import load_sheet
from legion.cli.terminal import STDIN, UsageError, whole_number
from legion.engine.bout import Bout, line_up_problem, seed_problem
from legion.engine.bout_json import bout_from_json
from legion.engine.card_file import MAX_CARD_BYTES, CardFile
from legion.engine.checks import Check
from legion.engine.errors import RuleError
from legion.engine.house.rules import NO_HOUSE_RULES, HouseRules
from legion.engine.json_reader import MAX_PROBLEMS
from legion.engine.legality import MAX_HP, MIN_HP
from legion.engine.match_types import MatchType
from legion.engine.wrestler import Wrestler

_MOST_PARTS_IN_A_NAME = 16


class Booking(NamedTuple):
    bouts: list[Bout]
    is_list: bool


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sides", nargs="*", metavar="SIDE", help="a sheet file, or a team's sheets joined by +")
    add("--card", metavar="FILE", help="a JSON file of bouts, in place of sides")
    add(
        "--type",
        choices=[match_type.value for match_type in MatchType],
        help="default: what the sides suggest",
    )
    add(
        "--elimination",
        action=argparse.BooleanOptionalAction,
        help="play until one side is left; default: only in a battle royal",
    )
    add(
        "--check",
        choices=[check.value for check in Check],
        help="how a move is checked against attributes; default: lowest",
    )
    add("--hp", type=whole_number(MIN_HP, MAX_HP), metavar="N", help="everyone's full HP")
    add("--seed", type=_seed, metavar="S", help="any text; default: the bout's, or a fresh one")
    house.add_arguments(parser)


def book(args: argparse.Namespace, rehearse: Callable[[Bout], None] | None = None) -> Booking:
    """The bouts, all checked, with the options applied. `rehearse` is a further check on cards."""
    booking = _from_sheets(args) if args.card is None else _from_a_card(args, rehearse)
    if (args.billing or args.feud) and not any(one.rules.house.cards for one in booking.bouts):
        raise UsageError("--billing and --feud bear only on strategy cards; add --house cards")
    return booking


def _from_sheets(args: argparse.Namespace) -> Booking:
    rules = house.with_options(NO_HOUSE_RULES, args)
    return Booking([_with_options(_bout_from_sheets(args.sides, args.type, rules), args)], False)


def _from_a_card(args: argparse.Namespace, rehearse: Callable[[Bout], None] | None) -> Booking:
    if args.sides:
        raise UsageError("give sides or --card, not both")
    if args.type:
        raise UsageError("--type goes with sides; a card's bouts name their own type")
    with terminal.naming(args.card):
        return _read_card(args, rehearse)


def _read_card(args: argparse.Namespace, rehearse: Callable[[Bout], None] | None) -> Booking:
    card = CardFile(terminal.read_file(args.card, MAX_CARD_BYTES, "card"))
    bouts: list[Bout] = []
    problems: list[str] = []
    with terminal.progress("Checking", "bouts") as advance:
        for number, data in enumerate(card, start=1):
            if len(problems) >= MAX_PROBLEMS:
                problems.append(f"Bouts from {number} on were not checked.")
                break
            try:
                bouts.append(_with_options(bout_from_json(data), args))
                if rehearse:
                    rehearse(bouts[-1])
            except RuleError as error:
                which = f"Bout {number}: " if card.is_list else ""
                problems += [which + problem for problem in error.problems]
            advance(1)
    if problems:
        raise RuleError(problems)
    return Booking(bouts, card.is_list)


def _bout_from_sheets(arguments: list[str], type_name: str | None, rules: HouseRules) -> Bout:
    if len(arguments) < 2:
        raise UsageError("give two or more sides, or --card FILE")
    sides = [_sheet_names(argument) for argument in arguments]
    names = [name for side in sides for name in side]
    if names.count(STDIN) > 1:
        raise UsageError("standard input (-) can stand for only one sheet")
    sizes = [len(side) for side in sides]
    match_type = MatchType(type_name) if type_name else MatchType.natural_for(sizes)
    if problem := line_up_problem(match_type, sizes):
        raise RuleError(problem)
    wrestlers: dict[str, Wrestler] = {}
    problems: list[str] = []
    for name in dict.fromkeys(names):
        try:
            wrestlers[name], _ = load_sheet(name, rules)
        except RuleError as error:
            problems += error.problems
    if problems:
        raise RuleError(problems)
    return Bout(match_type, tuple(tuple(wrestlers[name] for name in side) for side in sides))


def _sheet_names(side: str) -> list[str]:
    """Split a side at each +, except where the + is part of the name of a file that exists."""
    parts = side.split("+")
    names = []
    while parts:
        lengths = range(min(len(parts), _MOST_PARTS_IN_A_NAME), 1, -1)
        # Unlike Path.exists, this answers False for a name that is too long to exist.
        length = next((n for n in lengths if os.path.exists("+".join(parts[:n]))), 1)  # noqa: PTH110
        names.append("+".join(parts[:length]))
        del parts[:length]
    if "" in names:
        raise UsageError(f"a file name is missing in {side!r}; write a team as one.txt+two.txt")
    return names


def _with_options(bout: Bout, args: argparse.Namespace) -> Bout:
    if args.hp is not None:
        sides = tuple(tuple(replace(one, hp=args.hp) for one in side) for side in bout.sides)
        bout = replace(bout, sides=sides)
    if args.elimination is not None:
        bout = replace(bout, elimination=args.elimination)
    if args.check is not None:
        bout = replace(bout, rules=replace(bout.rules, check=Check(args.check)))
    if (rules := house.with_options(bout.rules.house, args)) != bout.rules.house:
        bout = replace(bout, rules=replace(bout.rules, house=rules))
    if args.seed is not None:
        bout = replace(bout, seed=args.seed, dice=None)
    return bout


def _seed(text: str) -> str:
    if problem := seed_problem(text):
        raise argparse.ArgumentTypeError(problem)
    return text
