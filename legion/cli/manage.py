"""Run one of Django's management commands on a league."""

import sys
from argparse import REMAINDER, ArgumentParser, Namespace

from legion.serving.errors import StartupError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "arguments", nargs=REMAINDER, help="a command and its arguments; `help` lists them"
    )


def run(args: Namespace) -> int:
    return manage(args.arguments)


def manage(arguments: list[str]) -> int:
    # Imported here so that the other commands start without them.
    from django.core.management import execute_from_command_line

    from legion.serving.folder import DataFolder

    # --data may stand anywhere; all the rest is Django's to read.
    parser = ArgumentParser(prog="legion manage", add_help=False, allow_abbrev=False)
    parser.add_argument("--data", metavar="DIR")
    ours, djangos = parser.parse_known_args(arguments)
    try:
        DataFolder.choose(ours.data).activate()
        execute_from_command_line(["legion manage", *djangos])
    except StartupError as error:
        print(f"legion manage: {error}", file=sys.stderr)
        return 2
    return 0
