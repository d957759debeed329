"""`legion sheet`: check a sheet, and print it tidied."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace

from legion.cli import house, terminal
from legion.engine.bout_json import wrestler_to_json
from legion.engine.errors import RuleError
from legion.engine.house.corner import Corner
from legion.engine.house.registry import switched
from legion.engine.house.rules import NO_HOUSE_RULES, HouseRules
from legion.engine.sheets import MAX_SHEET_BYTES, Remark, Sheet, format_sheet, read_sheet
from legion.engine.wrestler import Wrestler


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the sheet, or - for standard input")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="default: text")
    house.add_switch(parser, "keep just what these house rules look at")


def run(args: argparse.Namespace) -> int:
    names = ["cards", "orders"] if args.house is None else args.house
    wrestler, sheet = load_sheet(args.file, switched(NO_HOUSE_RULES, names), in_full=True)
    if args.house is None:
        standing_orders = Corner(cards=wrestler.corner.cards, orders=wrestler.corner.orders)
        wrestler = replace(wrestler, corner=standing_orders)
    if args.format == "json":
        print(terminal.as_json(wrestler_to_json(wrestler)))
    else:
        sys.stdout.write(format_sheet(wrestler, sheet.profile))
    return 0


def load_sheet(name: str, rules: HouseRules, *, in_full: bool = False) -> tuple[Wrestler, Sheet]:
    """Prints the sheet's warnings, and raises `RuleError` with its problems.

    `in_full` adds what doesn't matter to a match: the notes, and the words that went unused.
    """
    with terminal.naming(name):
        sheet = read_sheet(terminal.read_file(name, MAX_SHEET_BYTES, "sheet"), house=rules)
        label = terminal.file_label(name)
        terminal.tell(*(f"{label}: warning: {warning}" for warning in sheet.warnings))
        if in_full:
            terminal.tell(*(f"{label}: note: {note}" for note in sheet.notes))
            terminal.tell(*(f"{label}: unused: {line}" for line in _lines_of(sheet.unused)))
        if sheet.wrestler is None:
            raise RuleError(str(problem) for problem in sheet.problems)
    return sheet.wrestler, sheet


def _lines_of(passages: tuple[Remark, ...]) -> Iterator[Remark]:
    for passage in passages:
        yield from (Remark(passage.line, line) for line in passage.message.splitlines() if line)
