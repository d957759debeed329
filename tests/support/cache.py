"""The cache is on wherever a test commits, as those with a browser do."""

import pytest
from django.core.cache import cache
from django.db import connection

from legion.core.actions import _acting


@pytest.fixture(autouse=True)
def _forget_on_direct_writes(request):
    """A test that writes rows itself, where the site would use an action, starts no new edition."""
    marker = request.node.get_closest_marker("django_db")
    commits = {"transactional_db", "live_server"} & set(request.fixturenames)
    if not (commits or (marker and marker.kwargs.get("transaction"))):
        yield
        return

    def watch(execute, sql, *rest):
        result = execute(sql, *rest)
        if not (_acting.get() or sql.startswith(("SELECT", "BEGIN"))):
            cache.clear()
        return result

    with connection.execute_wrapper(watch):
        yield
