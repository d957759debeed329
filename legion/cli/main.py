"""Picks the subcommand, and turns whatever goes wrong into a message and an exit status."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from legion.cli import terminal
from legion.cli.terminal import UsageError
from legion.engine.errors import RuleError, UnreadableError

BROKE_A_RULE = 1
UNUSABLE = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
READER_GONE = 141

COMMANDS = {
    "serve": "Run the site, with its worker and scheduler.",
    "service": "Run one part of a production site: web, worker, lab or beat.",
    "backup": "Save the whole league to one file, even while it is in use.",
    "restore": "Bring a league back from a backup.",
    "roll": "Roll a match between sheets, or the bouts on a card.",
    "sheet": "Check a wrestler's sheet, and print it tidied.",
    "odds": "Work out each side's chance of winning a bout.",
    "verify": "Check the dice of a match downloaded from the site.",
    "manage": "Run one of Django's management commands.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(terminal.printable(message))


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        # Imported here so that other commands don't wait for it.
        from importlib.metadata import version

        print(f"legion {version('legion')}")
        parser.exit()


def main(argv: Sequence[str] | None = None) -> int:
    terminal.prepare_streams()
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except RuleError as error:
        terminal.tell(*error.problems)
        return BROKE_A_RULE
    except UnreadableError as error:
        terminal.tell(str(error))
        return UNUSABLE
    except KeyboardInterrupt:
        terminal.tell("Interrupted.")
        return INTERRUPTED
    except BrokenPipeError:
        terminal.discard_output()
        return READER_GONE
    except (OSError, MemoryError) as error:
        terminal.tell(f"legion: {str(error) or 'out of memory'}")
        terminal.discard_output()
        return UNUSABLE


def _run(argv: list[str]) -> int:
    name = _command_name(argv)
    # Only the chosen command is imported, so that none pays for another's libraries.
    command = import_module(f"legion.cli.{name}")
    parser = _Parser(prog=f"legion {name}", description=COMMANDS[name], allow_abbrev=False)
    command.add_arguments(parser)
    if name == "manage":
        args = argparse.Namespace(arguments=argv[1:])
    elif "--" in argv:
        # Before Python 3.13, intermixed parsing forgets the "--".
        args = parser.parse_args(argv[1:])
    else:
        args = parser.parse_intermixed_args(argv[1:])
    try:
        status: int = command.run(args)
    except UsageError as error:
        parser.error(str(error))
    return status


def _command_name(argv: list[str]) -> str:
    parser = _Parser(
        prog="legion",
        description="Run an e-fed: a wrestling league where dice decide who wins.",
        epilog="`legion COMMAND --help` describes a command.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", title="commands", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if not argv:
        parser.exit(UNUSABLE, parser.format_help())
    return str(parser.parse_args(argv[:1]).command)
