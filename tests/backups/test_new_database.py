"""A new database skips the migrations' steps, so none of them may do more than move old rows."""

import re

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from legion.ops.backups import schema

pytestmark = pytest.mark.slow

DEFINITIONS = {
    "sqlite": "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL",
    "postgresql": """
        SELECT table_name || '.' || column_name, concat_ws(' ', data_type, is_nullable,
            character_maximum_length, column_default, is_identity, collation_name)
        FROM information_schema.columns WHERE table_schema = 'public'
        UNION SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = 'public'
        UNION SELECT conname, pg_get_constraintdef(oid) FROM pg_constraint
        UNION SELECT tgname, pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
    """,
}


def made_by(migrate):
    with schema.changing_tables(), connection.cursor() as cursor:
        schema.drop_tables(connection.introspection.table_names())
        migrate()
        cursor.execute(DEFINITIONS[connection.vendor])
        # Columns may come in any order.
        parts = {
            (name, part.strip(")"))
            for name, definition in cursor.fetchall()
            for part in re.split(r', |(?<=") \(', definition)
        }
        found = parts, schema.tables_with_rows(), schema.applied_migrations()
        transaction.set_rollback(True)
    return found


def test_it_is_the_same_as_one_that_took_every_step(transactional_db):
    parts, filled, applied = made_by(lambda: call_command("migrate", verbosity=0))
    quick_parts, quick_filled, quick_applied = made_by(schema.migrate_to_the_present)
    assert len(parts) > 500
    assert quick_parts == parts
    assert (quick_filled, quick_applied) == (filled, applied)
