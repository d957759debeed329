"""The database's tables, as its migrations made them, which may be older than the code's."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from legion.engine.errors import RuleError

Migration = tuple[str, str]

# These describe one installation and not its league, so no backup holds them.
LOCAL_TABLES = {"core_edition", "ops_failure", "ops_heartbeat"}
# Migrating alone puts rows in these, so they are no sign of a league.
_BOOKKEEPING = {"auth_permission", "django_content_type", "django_migrations"}


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown_among(migrations: Iterable[Migration]) -> set[Migration]:
    on_disk = MigrationLoader(None).disk_migrations
    replaced = (key for migration in on_disk.values() for key in migration.replaces)
    return set(migrations) - {*on_disk, *replaced}


def models_at(migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """By table, with those behind many-to-many fields."""
    if unknown := unknown_among(migrations):
        raise RuleError(
            "The database was written by a newer release of Legion, or by another program "
            f"(it has the migration {'.'.join(min(unknown))})."
        )
    loader = MigrationLoader(None)
    state = loader.project_state(_last_of(migrations, loader))
    return by_table(state.apps.get_models(include_auto_created=True))


def by_table(models: Iterable[type[Model]]) -> dict[str, type[Model]]:
    stored = (model for model in models if model._meta.managed and not model._meta.proxy)
    return {model._meta.db_table: model for model in stored}


def tables_with_rows() -> set[str]:
    filled, no_sign = set(), _BOOKKEEPING | LOCAL_TABLES
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names(cursor)) - no_sign:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                filled.add(table)
    return filled


@contextmanager
def changing_tables() -> Iterator[None]:
    """One transaction in which tables may be dropped, made and migrated."""
    with ExitStack() as stack:
        if connection.vendor == "sqlite":  # it can't switch them off once it has begun
            stack.enter_context(connection.constraint_checks_disabled())
        stack.enter_context(transaction.atomic())
        yield


def drop_tables(tables: Iterable[str]) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)}{cascade}")


def migrate_to(migrations: Collection[Migration]) -> None:
    executor = MigrationExecutor(connection, _between_migrations)
    targets = _last_of(migrations, executor.loader)
    if executor.loader.applied_migrations:
        executor.migrate(targets)
        return
    # With no rows to carry along, the tables are made in their last form: it is ten times quicker.
    with connection.schema_editor() as editor:
        for model in by_table(executor.loader.project_state(targets).apps.get_models()).values():
            editor.create_model(model)
    executor.migrate(targets, fake=True)


def migrate_to_the_present() -> None:
    migrate_to(MigrationLoader(None).graph.leaf_nodes())
    # With nothing left to apply, this only lets Django's own apps note the new models.
    call_command("migrate", interactive=False, verbosity=0)


def _between_migrations(stage: str, *_: object) -> None:
    # PostgreSQL won't alter a table while checks on its rows are put off until the commit.
    if stage == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _last_of(migrations: Collection[Migration], loader: MigrationLoader) -> list[Migration]:
    """Those that none of the others depends on."""
    nodes = [loader.graph.node_map[key] for key in migrations if key in loader.graph.nodes]
    earlier = {parent.key for node in nodes for parent in node.parents}
    return [node.key for node in nodes if node.key not in earlier]
