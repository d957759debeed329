import pytest


def connect(url, **options):
    """Imported late, since Windows on ARM has no libpq until PostgreSQL is installed."""
    return pytest.importorskip("psycopg", exc_type=ImportError).connect(url, **options)
