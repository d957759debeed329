"""Getting the database ready to serve: checking, backing up and migrating it; the demo."""

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from legion.core.disk import cause_of
from legion.ops.backups import schema
from legion.ops.backups.keeping import backups_folder, keep_backup
from legion.ops.backups.manifest import Kind
from legion.ops.backups.media import finish_interrupted_restore
from legion.ops.models import DemoMark
from legion.serving.errors import StartupError


def prepare_database(*, demo: bool) -> list[str]:
    """Bring the database up to date, and return the lines to print."""
    try:
        executor = MigrationExecutor(connection)
        _refuse_newer_release()
        finish_interrupted_restore()
        filled = schema.tables_with_rows()
    except Error as error:
        cause = str(error).strip().partition("\n")[0]
        source = "" if connection.vendor == "sqlite" else " of DATABASE_URL"
        message = f"Can't open the database {_database_name()}{source}: {cause}"
        raise StartupError(message) from error
    holds_demo = DemoMark._meta.db_table in filled
    if demo and filled and not holds_demo:
        raise StartupError(
            f"{_league_place()} already holds a league, which --demo never touches. "
            "Leave out --demo to serve it, or give the demo an empty place of its own."
        )
    lines = []
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if filled and schema.applied_migrations():
            lines.append(_back_up_before_migrating())
        _migrate()
    return lines + (_open_demo(is_filled=holds_demo) if demo else [])


def _database_name() -> str:
    return str(connection.settings_dict["NAME"])


def _league_place() -> str:
    if connection.vendor == "sqlite":
        return f"The data folder {settings.DATA_DIR}"
    return f"The database {_database_name()}"


def _refuse_newer_release() -> None:
    if unknown := schema.unknown_among(schema.applied_migrations()):
        raise StartupError(
            f"{_league_place()} was written by a newer release of Legion, or by another program "
            f"(it has the migration {'.'.join(min(unknown))}). Upgrade Legion to open it."
        )


def _back_up_before_migrating() -> str:
    try:
        path = keep_backup(Kind.BEFORE_UPGRADE)
    except OSError as error:
        # An upgrade can't be undone without one.
        raise StartupError(
            f"The database needs upgrading, but no backup could be made in {backups_folder()} "
            f"first. {cause_of(error)}. Nothing has been changed: mend that, and start again."
        ) from error
    return f"The database was upgraded. The league as it was before is in {path}"


def _migrate() -> None:
    # Django may commit a migration and record it afterwards, and being killed in between would
    # leave a database that can't be migrated again. One transaction closes that gap, and leaves
    # a failed upgrade's database as the earlier release knew it.
    with schema.changing_tables():
        schema.migrate_to_the_present()


@transaction.atomic
def _open_demo(*, is_filled: bool) -> list[str]:
    from legion.ops import demo  # a real league never loads it

    if is_filled:
        return demo.reset_demo_logins()
    DemoMark.objects.create()
    return demo.fill_demo()
