"""Put a league back from a backup."""

import signal
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from legion.cli import terminal
from legion.cli.league import explaining_errors, open_league
from legion.core.disk import cause_of, require_room
from legion.engine.errors import RuleError, UnreadableError
from legion.ops.backups.archive import Backup
from legion.ops.backups.manifest import Kind
from legion.serving.errors import StartupError
from legion.serving.folder import DataFolder

_CHUNK = 2**20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the backup; - is standard input")
    terminal.add_data_argument(parser)
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--check", action="store_true", help="only check that the file is whole")
    how.add_argument(
        "--overwrite",
        action="store_true",
        help="replace the league that is there, after taking a backup of it",
    )
    how.add_argument(
        "--discard",
        action="store_true",
        help="drop every table in the database, with no backup: for when none can be taken",
    )


def run(args: Namespace) -> int:
    with ExitStack() as stack:
        with terminal.naming(args.file):
            backup = Backup(stack.enter_context(_opened(args.file)))
            backup.verify()
        manifest = backup.manifest
        what = f"backup of {manifest.taken_at:%Y-%m-%d %H:%M} UTC"
        if args.check:
            print(f"The {what} is whole.")
            return 0
        replaced = _restore(backup, args)
    print(f"Restored the {what}. Unrolled matches have fresh secrets, and the log says so.")
    if replaced:
        print(terminal.printable(f"The league that was here is in {replaced}"))
    if manifest.kind == Kind.DOWNLOAD:
        terminal.tell(
            "This was a download, so only the commissioner who took it has a password.",
            "Everyone else needs a reset link, and must set their strategy list again.",
        )
    return 0


def _restore(backup: Backup, args: Namespace) -> Path | None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with explaining_errors():
        folder = DataFolder.choose(args.data)
        open_league(folder)
        from legion.ops.backups.restoring import restore

        try:
            with folder.reserved():
                return restore(backup, overwrite=args.overwrite, discard=args.discard)
        except StartupError as error:
            raise RuleError(f"Nothing can be restored while the site is running. {error}") from None
        except OSError as error:
            raise UnreadableError(f"Can't write in {folder.path}: {cause_of(error)}.") from None


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    """A ZIP file is read from its end, so a pipe is copied first."""
    with ExitStack() as stack:
        try:
            file = _standard_input() if name == terminal.STDIN else None
            file = file or stack.enter_context(Path(name).open("rb"))
            if not file.seekable():
                file = _copied(file, stack.enter_context(tempfile.TemporaryFile()))
        except FileNotFoundError:
            raise UnreadableError("There is no such file.") from None
        except OSError as error:
            raise UnreadableError(f"Can't read the backup: {cause_of(error)}.") from None
        yield file


def _standard_input() -> IO[bytes]:
    if sys.stdin is None or sys.stdin.isatty():
        raise UnreadableError("Nothing is piped to it.")
    return sys.stdin.buffer


def _copied(pipe: IO[bytes], copy: IO[bytes]) -> IO[bytes]:
    while piece := pipe.read(_CHUNK):
        copy.write(piece)
        if not piece.startswith(b"PK") and copy.tell() == len(piece):
            break  # no backup begins so, and the rest may be endless
        require_room(Path(tempfile.gettempdir()), _CHUNK)
    copy.seek(0)
    return copy
