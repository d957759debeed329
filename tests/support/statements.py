"""Choosing the tests that can turn out differently on PostgreSQL.

A run on SQLite with `--note-sql FOLDER` notes what each test asks of the database. A run with
`--cover-sql FOLDER` then keeps the lightest tests that between them ask all of it: each statement,
with each kind of awkward value, giving one row and several, and failing. It also keeps every test
that commits, or starts a process on the database, and any that wasn't noted.
"""

import json
import os
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path
from zlib import crc32

import pytest
from django.db.backends.sqlite3.base import SQLiteCursorWrapper

_asked = Counter()


def pytest_addoption(parser):
    parser.addoption("--note-sql", metavar="FOLDER", help="note each test's SQL there")
    parser.addoption("--cover-sql", metavar="FOLDER", help="run enough to send it all")


@lru_cache(10_000)
def _shape(sql):
    """The same however long its lists are, and whatever its limit or savepoint."""
    sql = re.sub(r"\d+", "0", sql)
    sql = re.sub(r"%s(, %s)+", "%s", sql)
    return crc32(re.sub(r"(\([^()]*\)|WHEN \([^()]*\) THEN %s)(,? \1)+", r"\1", sql).encode())


def _awkward(value):
    if isinstance(value, int) and abs(value) >= 2**15:
        yield f"{value.bit_length() // 16} words"
    elif isinstance(value, str):
        if "\0" in value:
            yield "NUL"
        if not value.isascii():
            yield "not ASCII"
        if len(value) > 100:
            yield "long"


def pytest_configure(config):
    if not config.option.note_sql:
        return
    Path(config.option.note_sql).mkdir(exist_ok=True)
    execute, fetchmany = SQLiteCursorWrapper.execute, SQLiteCursorWrapper.fetchmany

    def noting_execute(cursor, sql, params=None):
        shape = cursor.shape = _shape(sql)
        _asked[f"{shape}"] += 1
        _asked.update(f"{shape} {kind}" for value in params or () for kind in _awkward(value))
        try:
            return execute(cursor, sql, params)
        except Exception:
            _asked[f"{shape} fails"] += 1
            raise

    def noting_fetchmany(cursor, *size):
        if rows := fetchmany(cursor, *size):
            _asked[f"{cursor.shape} gives {min(len(rows), 2)}"] += 1
        return rows

    SQLiteCursorWrapper.execute, SQLiteCursorWrapper.fetchmany = noting_execute, noting_fetchmany


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    _asked.clear()
    result = yield
    if folder := item.config.option.note_sql:
        with Path(folder, f"{os.getpid()}.jsonl").open("a") as notes:
            print(json.dumps([_asked.total(), item.nodeid, list(_asked)]), file=notes)
    return result


def spare(notes, needed):
    """The tests, heaviest first, that ask nothing which the rest don't."""
    askers = Counter(question for _, _, asked in notes for question in asked)
    for _, test, asked in sorted(notes, reverse=True):
        if test not in needed and all(askers[question] > 1 for question in asked):
            askers.subtract(asked)
            yield test


def _commits(item):
    marker, fixtures = item.get_closest_marker("django_db"), set(item.fixturenames)
    is_marked = marker and marker.kwargs.get("transaction")
    return is_marked or {"transactional_db", "live_server", "database_env"} & fixtures


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if folder := config.option.cover_sql:
        chosen = {item.nodeid for item in items}
        files = Path(folder).iterdir()
        lines = (line for file in files for line in file.read_text().splitlines())
        notes = [note for note in map(json.loads, lines) if note[1] in chosen]
        left_out = set(spare(notes, {item.nodeid for item in items if _commits(item)}))
        config.hook.pytest_deselected(items=[item for item in items if item.nodeid in left_out])
        items[:] = [item for item in items if item.nodeid not in left_out]
