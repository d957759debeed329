import gc

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.people",  # First, since others import it.
    "tests.support.api",
    "tests.support.browser",
    "tests.support.discord",
    "tests.support.mail",
    "tests.support.leagues",
    "tests.support.server",
    "tests.support.services",
    "tests.support.skips",
]

# The same examples on every run and every machine, however busy it is.
settings.register_profile(
    "legion",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("legion")


def pytest_configure(config):
    gc.set_threshold(50_000)  # by default, a tenth of the time goes on looking for garbage
    config.addinivalue_line(
        "markers", "services: starts its own Redis or PostgreSQL, so CI runs it once (set for you)"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    uses_database = {"db", "transactional_db", "live_server", "database_env"}
    for item in items:
        if item.get_closest_marker("django_db") or uses_database & set(item.fixturenames):
            item.add_marker("database")
        if {"redis_server", "postgres_cluster"} & set(item.fixturenames):
            item.add_marker("services")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Backups name the migrations that their database has had."""
    with django_db_blocker.unblock():
        call_command("migrate", fake=True, verbosity=0)
