"""Any model's rows as plain values and back, alike on SQLite and PostgreSQL.

Rows never become model instances, so no `auto_now` field or `save` method can change one.
"""

from __future__ import annotations

import sys
from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from django.db import connection, models
from django.db.models import Field, Model, QuerySet
from django.db.models.functions import Cast

from legion.ops.backups.archive import Row

# Few, since one roll can run to megabytes.
_ROWS_AT_ONCE = 25
_BYTES_AT_ONCE = 2**20


def fields_of(model: type[Model]) -> dict[str, Field[Any, Any]]:
    """By column. The database works out generated ones for itself."""
    stored = (field for field in model._meta.local_fields if field.concrete)
    return {str(field.column): field for field in stored if not getattr(field, "generated", False)}


def read_rows(rows: QuerySet[Any], *extras: Any) -> Iterator[Row]:
    """JSON is read as text, which is quick, and keeps its null apart from SQL's."""
    columns = (
        Cast(field.name, models.TextField())
        if isinstance(field, models.JSONField)
        else field.attname
        for field in fields_of(rows.model).values()
    )
    for row in rows.order_by("pk").values_list(*columns, *extras).iterator(_ROWS_AT_ONCE):
        yield [b64encode(v).decode() if isinstance(v, bytes | memoryview) else v for v in row]


def insert_rows(model: type[Model], columns: list[str], rows: Iterable[Row]) -> int:
    """Returns how many. A column that the rows lack takes its default."""
    fields, database = fields_of(model), connection.cursor().db
    given = [fields[column] for column in columns]
    lacking = [field for column, field in fields.items() if column not in columns]
    quote, count = database.ops.quote_name, 0
    names = [quote(str(field.column)) for field in given + lacking]
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(names)}) "
        f"VALUES ({', '.join(['%s'] * len(names))})"
    )

    def stored(field: Field[Any, Any], value: object) -> object:
        if value is None or isinstance(field, models.JSONField):
            return value
        return field.get_db_prep_save(field.to_python(value), database)

    def values() -> Iterator[Row]:
        nonlocal count
        for row in rows:
            count += 1
            defaults = [field.get_db_prep_save(field.get_default(), database) for field in lacking]
            yield [stored(field, value) for field, value in zip(given, row, strict=True)] + defaults

    with database.cursor() as cursor:
        for batch in _batches(values()):
            cursor.executemany(insert, batch)
    return count


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Given a generator, Django's SQLite cursor would keep every row that it had seen."""
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += sum(map(sys.getsizeof, row))
        if size > _BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def last_id(model: type[Model]) -> int:
    table, key = model._meta.db_table, model._meta.auto_field
    if key is None:
        return 0
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [connection.ops.quote_name(table), key.column],
            )
        return int(cursor.fetchone()[0] or 0)


def continue_ids_after(model: type[Model], last: int) -> None:
    table, key = model._meta.db_table, model._meta.auto_field
    if key is None:
        return
    last = max(last, model._base_manager.aggregate(id=models.Max("pk", default=0))["id"])
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        elif last:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [connection.ops.quote_name(table), key.column, last],
            )
