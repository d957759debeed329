"""Run the site, with its worker and scheduler."""

import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from legion.cli import terminal
from legion.serving.errors import StartupError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--demo", action="store_true", help="fill an empty data folder with a demo league"
    )
    add_address_arguments(parser)
    terminal.add_data_argument(parser)


def add_address_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="H",
        help="the address to listen on (default: %(default)s; 0.0.0.0 lets your network in)",
    )
    parser.add_argument(
        "--port",
        type=_port,
        default=8000,
        metavar="N",
        help="the port to listen on (default: %(default)s; 0 takes any free one)",
    )


def run(args: Namespace) -> int:
    return start("serve", "site", lambda: _serve(args))


def start(command: str, what: str, work: Callable[[], int]) -> int:
    # Until it is up, a request to stop unwinds whatever transaction is open.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        return work()
    except StartupError as error:
        print(f"legion {command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"Stopped before the {what} was ready.", file=sys.stderr)
        return 0


def _serve(args: Namespace) -> int:
    # Imported here so that the other commands start without them.
    import django

    from legion.serving.address import Address
    from legion.serving.folder import DataFolder

    folder = DataFolder.choose(args.data, demo=args.demo)
    folder.activate()
    with folder.reserved():
        address = Address.bind(args.host, args.port)
        with address.listener:
            django.setup()
            from legion.serving.site import run_site

            return run_site(address, demo=args.demo)


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)
