import sqlite3
from contextlib import closing

import pytest
from django.db import Error, InterfaceError, OperationalError, connection

from legion.core.outages import is_outage
from legion.ops.failures import cause_of


@pytest.mark.parametrize("query", ["SELECT 1 FROM mislaid", "SELECT mislaid", "SELEKT 1"])
def test_a_bad_query_is_a_fault_on_either_database(db, query):
    with pytest.raises(Error) as caught, connection.cursor() as cursor:
        cursor.execute(query)
    assert not is_outage(caught.value)
    assert cause_of(caught.value).startswith("Legion hit a fault")


def test_a_locked_file_is_an_outage(tmp_path):
    path = tmp_path / "league.sqlite3"
    with closing(sqlite3.connect(path)) as first, closing(sqlite3.connect(path, 0)) as second:
        first.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError) as caught:
            second.execute("BEGIN IMMEDIATE")
    error = OperationalError()
    error.__cause__ = caught.value
    assert is_outage(error)


def test_a_closed_connection_is_an_outage():
    assert is_outage(InterfaceError("connection already closed"))
