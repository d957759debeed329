"""Put a league back from a backup."""

import signal
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO

from legion.cli import terminal
from legion.cli.league import explaining_errors, open_league
from legion.core.disk import cause_of, require_room
from legion.engine.errors import RuleError, UnreadableError
from legion.ops.backups.archive import Backup
from legion.ops.backups.copies import choose_copy, copies_in
from legion.ops.backups.manifest import Kind
from legion.ops.backups.places import Place
from legion.serving.copy_place import copy_place
from legion.serving.errors import StartupError
from legion.serving.folder import DataFolder

_CHUNK = 2**20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="the backup; - is standard input")
    parser.add_argument(
        "--from-copy",
        action="store_true",
        help="read it from LEGION_BACKUP_COPY; with no FILE, the newest there",
    )
    terminal.add_data_argument(parser)
    how = parser.add_mutually_exclusive_group()
    how.add_argument(
        "--list-copies", action="store_true", help="only list what is in LEGION_BACKUP_COPY"
    )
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
    if args.list_copies:
        with _reading_copies(args) as place:
            print("\n".join(map(str, copies_in(place))) or "There are no copies.")
        return 0
    if args.file is None and not args.from_copy:
        raise terminal.UsageError("name the backup's FILE, or add --from-copy")
    with ExitStack() as stack:
        name, file = _fetched(args, stack) if args.from_copy else (args.file, None)
        with terminal.naming(name):
            backup = Backup(file or stack.enter_context(_opened(name)))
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
        _tell_what_a_download_lacks()
    return 0


def _tell_what_a_download_lacks() -> None:
    from roster.accounts.models import Handler

    is_any_linked = Handler.objects.filter(discord_is_linked=True).exists()
    way_in = "a reset link" + ", or Discord login if they had linked it" * is_any_linked
    terminal.tell(
        "This was a download, so only the commissioner who took it has a password.",
        f"Everyone else needs {way_in}, and must set their strategy list again.",
    )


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
def _reading_copies(args: Namespace) -> Iterator[Place]:
    with explaining_errors():
        place = copy_place(DataFolder.choose(args.data))
    if place is None:
        raise UnreadableError("Set LEGION_BACKUP_COPY to where the copies are.")
    with terminal.naming("LEGION_BACKUP_COPY"):
        try:
            yield place
        except OSError as error:
            raise UnreadableError(f"{cause_of(error)}.") from None


def _fetched(args: Namespace, stack: ExitStack) -> tuple[str, IO[bytes]]:
    with _reading_copies(args) as place:
        copy = choose_copy(place, args.file)
        print(f"Reading {copy}.", flush=True)
        file = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        return copy.name, _copied(place.read(copy.name), file)


@contextmanager
def _opened(name: str) -> Iterator[IO[bytes]]:
    """A ZIP file is read from its end, so a pipe is copied first."""
    with ExitStack() as stack:
        try:
            file = _standard_input() if name == terminal.STDIN else None
            file = file or stack.enter_context(Path(name).open("rb"))
            if not file.seekable():
                pieces = iter(partial(file.read, _CHUNK), b"")
                file = _copied(pieces, stack.enter_context(tempfile.TemporaryFile()))
        except FileNotFoundError:
            raise UnreadableError("There is no such file.") from None
        except OSError as error:
            raise UnreadableError(f"Can't read the backup: {cause_of(error)}.") from None
        yield file


def _standard_input() -> IO[bytes]:
    if sys.stdin is None or sys.stdin.isatty():
        raise UnreadableError("Nothing is piped to it.")
    return sys.stdin.buffer


def _copied(pieces: Iterator[bytes], copy: IO[bytes]) -> IO[bytes]:
    for piece in pieces:
        copy.write(piece)
        if not piece.startswith(b"PK") and copy.tell() == len(piece):
            break  # no backup begins so, and the rest may be endless
        require_room(Path(tempfile.gettempdir()), _CHUNK)
    copy.seek(0)
    return copy
