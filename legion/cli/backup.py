"""Write the whole league to one file."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from legion.cli import terminal
from legion.cli.league import explaining_errors, open_league
from legion.core.disk import cause_of, whole_or_not_at_all
from legion.engine.errors import RuleError, UnreadableError
from legion.ops.backups.archive import is_backup
from legion.ops.backups.manifest import Kind
from legion.serving.folder import DataFolder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="where to write it, such as league.zip; - is standard output"
    )
    terminal.add_data_argument(parser)


def run(args: Namespace) -> int:
    if args.file == terminal.STDIN and sys.stdout.isatty():
        raise terminal.UsageError("a backup isn't text: name a file, or redirect the output")
    with explaining_errors():
        _open_existing_league(DataFolder.choose(args.data))
        from legion.ops.backups.taking import write_backup

        if args.file == terminal.STDIN:
            write_backup(sys.stdout.buffer, Kind.MANUAL)
            return 0
        try:
            path = _checked_target(args.file)
            with whole_or_not_at_all(path) as file:
                manifest = write_backup(file, Kind.MANUAL)
        except OSError as error:
            raise UnreadableError(f"Can't write {args.file}: {cause_of(error)}.") from None
    rows = sum(table.rows for table in manifest.tables.values())
    pictures = len(manifest.checksums) - len(manifest.tables)
    size = f"{path.stat().st_size / 2**20:,.1f} MB"
    print(
        terminal.printable(f"Wrote {args.file} ({size}; rows: {rows:,}; pictures: {pictures:,}).")
    )
    return 0


def _open_existing_league(folder: DataFolder) -> None:
    is_elsewhere = bool(os.environ.get("DATABASE_URL"))
    place = "the database of DATABASE_URL" if is_elsewhere else folder.path
    absent = UnreadableError(f"There is no league in {place}.")
    # Opening it would make a data folder out of a mistyped name.
    if not (is_elsewhere or folder.database.is_file()):
        raise absent
    open_league(folder)
    from legion.ops.backups.schema import applied_migrations

    if not applied_migrations():
        raise absent


def _checked_target(name: str) -> Path:
    from django.conf import settings

    path = Path(os.path.realpath(name))
    if path.is_dir():
        raise UnreadableError(f"{name or '.'} is a folder. Name a file, such as league.zip.")
    if path.is_relative_to(os.path.realpath(settings.MEDIA_ROOT)):
        raise RuleError("A backup can't go in the media folder, which it copies.")
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_backup(path))):
        raise RuleError(f"{name} exists and is not a backup, so it is left alone.")
    return path
