"""Getting the database ready to serve: checking it, migrating it and filling the demo."""

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from legion.ops.models import DemoMark
from legion.serving.errors import StartupError

# Migrating alone puts rows in these, so they are no sign of a league.
_BOOKKEEPING = {"auth_permission", "django_content_type", "django_migrations"}


def prepare_database(*, demo: bool) -> list[str]:
    """Bring the database up to date, and return the lines to print."""
    try:
        executor = MigrationExecutor(connection)
        _refuse_newer_release(executor)
        filled = _tables_with_rows()
    except Error as error:
        cause = str(error).strip().partition("\n")[0]
        raise StartupError(f"Can't open the database {_database_name()}: {cause}") from error
    holds_demo = DemoMark._meta.db_table in filled
    if demo and filled and not holds_demo:
        raise StartupError(
            f"{_league_place()} already holds a league, which --demo never touches. "
            "Leave out --demo to serve it, or give the demo an empty place of its own."
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        _migrate()
    return _open_demo(is_filled=holds_demo) if demo else []


def _database_name() -> str:
    return str(connection.settings_dict["NAME"])


def _league_place() -> str:
    if connection.vendor == "sqlite":
        return f"The data folder {settings.DATA_DIR}"
    return f"The database {_database_name()}"


def _refuse_newer_release(executor: MigrationExecutor) -> None:
    loader = executor.loader
    known = set(loader.disk_migrations)
    for migration in loader.disk_migrations.values():
        known.update(migration.replaces)
    if unknown := set(loader.applied_migrations) - known:
        raise StartupError(
            f"{_league_place()} was written by a newer release of Legion, or by another program "
            f"(it has the migration {'.'.join(min(unknown))}). Upgrade Legion to open it."
        )


def _tables_with_rows() -> set[str]:
    filled = set()
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names(cursor)) - _BOOKKEEPING:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                filled.add(table)
    return filled


def _migrate() -> None:
    if connection.vendor != "sqlite":
        call_command("migrate", interactive=False, verbosity=0)
        return
    # Django may commit a migration and record it afterwards, and being killed in between would
    # leave a database that can't be migrated again. One transaction closes that gap.
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command("migrate", interactive=False, verbosity=0)


@transaction.atomic
def _open_demo(*, is_filled: bool) -> list[str]:
    from legion.ops import demo  # a real league never loads it

    if is_filled:
        return demo.reset_demo_logins()
    DemoMark.objects.create()
    return demo.fill_demo()
