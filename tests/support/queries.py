"""The SQL that something runs, for showing that a page costs no more as a league grows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext


def queries_of(work, *arguments):
    with CaptureQueriesContext(connection) as queries:
        work(*arguments)
    return [query["sql"] for query in queries]


def queries_for(client, address):
    """Of a page, which must open."""

    def fetch():
        assert client.get(address).status_code == 200, address

    return queries_of(fetch)


def query_counts(client, addresses):
    return {address: len(queries_for(client, address)) for address in addresses}
