"""Writing a backup while the site is in use."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from typing import IO, Any
from zipfile import ZipFile

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from legion.ops.backups import schema
from legion.ops.backups.archive import Row, Writer
from legion.ops.backups.manifest import Kind, Manifest, Table
from legion.ops.backups.media import finish_interrupted_restore, stored_pictures
from legion.ops.backups.rows import fields_of, last_id, read_rows

_SECONDS_TO_SETTLE = 60


class Everything:
    """What goes into a backup. A download narrows it."""

    def models(self) -> dict[str, type[Model]]:
        return schema.models_at(schema.applied_migrations())

    def rows(self, model: type[Model]) -> Iterator[Row]:
        return read_rows(model._base_manager.all())

    def pictures_left_out(self) -> set[str]:
        return set()


def write_backup(file: IO[bytes], kind: Kind, contents: Everything | None = None) -> Manifest:
    """`file` need not be seekable."""
    contents = contents or Everything()
    finish_interrupted_restore()
    with ZipFile(file, "w") as packed:
        writer = Writer(packed)
        # A picture never changes, but one that the snapshot names may be deleted just after it.
        # So most are copied beforehand, and the newest, which may be half written, straight after.
        _add_pictures(writer, contents, made_before=time.time() - _SECONDS_TO_SETTLE)
        with _snapshot():
            migrations, taken_at = schema.applied_migrations(), timezone.now()
            _add_pictures(writer, contents)
            tables = {
                table: Table(
                    columns=list(fields_of(model)),
                    rows=writer.add_table(table, contents.rows(model)),
                    last_id=last_id(model),
                )
                for table, model in sorted(contents.models().items())
                if table not in schema.LOCAL_TABLES
            }
        manifest = Manifest(version("legion"), kind, taken_at, migrations, tables, writer.checksums)
        writer.finish(manifest)
    return manifest


def _add_pictures(writer: Writer, contents: Everything, made_before: float = float("inf")) -> None:
    left_out = contents.pictures_left_out()
    for name, path in stored_pictures():
        if name not in left_out and not writer.has_picture(name):
            with suppress(FileNotFoundError), path.open("rb") as picture:
                if path.stat().st_mtime < made_before:
                    writer.add_picture(name, picture)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Every read sees the league as the first one did, and no writer waits."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        sqlite: Any = connection
        sqlite.ensure_connection()
        # The site's own transactions are IMMEDIATE, which would keep every writer out.
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual
