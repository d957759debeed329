"""Putting a league back: all of it or, if anything goes wrong, none."""

import time
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, ProgrammingError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from legion.core.disk import cause_of, require_room
from legion.engine.errors import RuleError, UnreadableError
from legion.ops.backups import schema
from legion.ops.backups.archive import Backup, damaged
from legion.ops.backups.keeping import keep_backup
from legion.ops.backups.manifest import Kind, from_a_newer_release
from legion.ops.backups.media import replace_if_committed, replacing_pictures
from legion.ops.backups.reopening import reopen_league
from legion.ops.backups.rows import continue_ids_after, fields_of, insert_rows

_SECONDS_TO_DISCONNECT = 3
_BAD_ROW = (
    *(DataError, IntegrityError, ProgrammingError, ValidationError),
    *(ValueError, TypeError, OverflowError, RecursionError),
)


def restore(backup: Backup, *, overwrite: bool = False, discard: bool = False) -> Path | None:
    """Takes a verified backup. Returns the backup of the league that it replaced, if any.

    `discard` overwrites without that backup, and so works on a database that can't be backed up.
    """
    if schema.unknown_among(backup.manifest.migrations):
        raise from_a_newer_release(backup.manifest.release)
    _refuse_while_in_use()
    must_keep = bool(schema.tables_with_rows()) and not discard
    if must_keep and not overwrite:
        raise RuleError(
            "There is a league here already. Add --overwrite to replace it; "
            "a backup of it is taken first."
        )
    require_room(settings.DATA_DIR, backup.unpacked_size)
    replaced = _keep_what_is_here() if must_keep else None
    with replacing_pictures(backup), schema.changing_tables():
        schema.drop_tables(connection.introspection.table_names() if discard else _our_tables())
        schema.migrate_to(backup.manifest.migrations)
        _load(backup)
        schema.migrate_to_the_present()
        replace_if_committed(reopen_league(backup.manifest), backup)
    return replaced


def _refuse_while_in_use() -> None:
    """A site on PostgreSQL may be in other containers, out of sight of the data folder's lock."""
    if connection.vendor != "postgresql":
        return
    deadline = time.monotonic() + _SECONDS_TO_DISCONNECT
    while _others_are_connected():
        if time.monotonic() > deadline:
            raise RuleError(
                "Something else is connected to the database. "
                "Stop the site, its workers and its scheduler first."
            )
        time.sleep(0.1)


def _others_are_connected() -> bool:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        )
        return cursor.fetchone() is not None


def _keep_what_is_here() -> Path:
    try:
        return keep_backup(Kind.BEFORE_RESTORE)
    except Exception as error:
        raise RuleError(
            [
                f"The league that is here can't be backed up first. {cause_of(error)}.",
                "Restore into an empty place, or add --discard to replace it without a backup.",
            ]
        ) from error


def _our_tables() -> list[str]:
    record = MigrationRecorder.Migration._meta.db_table
    return [*schema.models_at(schema.applied_migrations()), record]


def _load(backup: Backup) -> None:
    models = schema.models_at(backup.manifest.migrations)
    if not models:
        raise damaged("it names no migrations")
    for name, table in backup.manifest.tables.items():
        if name not in models and not table.rows:
            continue
        if name not in models or not set(table.columns) <= fields_of(models[name]).keys():
            raise damaged(f"its table {name} doesn't fit its migrations")
        _load_table(backup, name, models[name])
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise damaged(f"a row refers to one that is missing ({cause_of(error)})") from error


def _load_table(backup: Backup, name: str, model: type[Model]) -> None:
    table = backup.manifest.tables[name]
    try:
        with connection.cursor() as cursor:  # a migration may have put rows of its own here
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
        count = insert_rows(model, table.columns, backup.rows(name))
        continue_ids_after(model, table.last_id)
    except UnreadableError:
        raise
    except _BAD_ROW as error:
        raise RuleError(f"A row of {name} can't be stored: {cause_of(error):.300}.") from error
    if count != table.rows:
        raise damaged(f"{name} has {count:,} rows, not {table.rows:,}")
