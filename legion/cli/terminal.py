"""The command's dealings with files and the standard streams."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from legion.engine.errors import RuleError, UnreadableError

STDIN = "-"
_SECONDS_BEFORE_PROGRESS = 0.5


class UsageError(Exception):
    """The arguments make no sense together."""


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if lowest <= (number := int(text)) <= highest:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            f"must be a whole number from {lowest} to {highest:,}, not {text[:40]!r}"
        )

    return parse


def prepare_streams() -> None:
    """Write UTF-8 to files and pipes, and to a terminal as much as it can show."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


def discard_output() -> None:
    """Once standard output has failed, Python's last flush would fail again, aloud."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def printable(text: str) -> str:
    """`text` with anything that could drive a terminal spelt out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def tell(*lines: str) -> None:
    """Everything but results goes to standard error."""
    with suppress(OSError):
        for line in lines:
            print(printable(line), file=sys.stderr)


def as_json(value: object) -> str:
    # All ASCII, so it means the same whatever the encoding of the stream.
    return json.dumps(value)


def file_label(name: str) -> str:
    return "standard input" if name == STDIN else name


def read_file(name: str, limit: int, what: str) -> bytes:
    """A file or standard input, reading no more of it than it takes to see it is over `limit`."""
    try:
        if name == STDIN:
            if sys.stdin is None:
                raise UnreadableError("It is closed.")
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise UnreadableError("There is no such file.") from None
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(name) else error.strerror  # noqa: PTH112
        raise UnreadableError(f"Can't read the {what}: {cause}.") from None
    if len(data) > limit:
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} kB"
        raise UnreadableError(f"The {what} is too large: the limit is {size}.")
    return data


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before each error that comes of it."""
    try:
        yield
    except UnreadableError as error:
        raise UnreadableError(f"{file_label(name)}: {error}") from None
    except RuleError as error:
        raise RuleError(f"{file_label(name)}: {problem}" for problem in error.problems) from None


@contextmanager
def progress(
    label: str, unit: str, total: int | None = None, *, wanted: bool = True
) -> Iterator[Callable[[int], object]]:
    """Yields a function to report work to. A bar shows only on a long run at a terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda done: None
        return
    from tqdm import tqdm

    # Without its monitor thread, the process is safe to fork.
    tqdm.monitor_interval = 0
    with tqdm(
        desc=label, unit=f" {unit}", total=total, delay=_SECONDS_BEFORE_PROGRESS, leave=False
    ) as bar:
        yield bar.update


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="DIR",
        help="the folder that holds the league (default: LEGION_DATA, or your user data folder)",
    )
