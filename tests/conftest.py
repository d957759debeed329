import gc
from functools import partial

import pytest
from django.core.management import call_command
from django.utils.crypto import get_random_string
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.people",  # First, since others import it.
    "tests.support.api",
    "tests.support.browser",
    "tests.support.cache",
    "tests.support.discord",
    "tests.support.discord_login",
    "tests.support.mail",
    "tests.support.leagues",
    "tests.support.server",
    "tests.support.services",
    "tests.support.buckets",
    "tests.support.skips",
    "tests.support.statements",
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
    # Python maps and unmaps its stack 16 kB at a time, a twentieth of the work in Django's deep
    # calls. One very large frame under each test leaves them room.
    runtest = pytest.Function.runtest
    runtest.__code__ = runtest.__code__.replace(co_stacksize=2**16)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    uses_database = {"db", "transactional_db", "live_server", "database_env"}
    for item in items:
        fixtures = set(item.fixturenames)
        is_marked = item.get_closest_marker("django_db")
        if (is_marked or uses_database & fixtures) and "browser" not in fixtures:
            item.add_marker("database")
        if {"redis_server", "postgres_cluster", "s3_server"} & fixtures:
            item.add_marker("services")
        if any(map(item.get_closest_marker, ("services", "install"))):
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Backups name the migrations that their database has had."""
    with django_db_blocker.unblock():
        call_command("migrate", fake=True, verbosity=0)


@pytest.fixture(autouse=True)
def _lower_case_form_tokens(monkeypatch):
    """Or now and then one would spell "A2" on a page that mustn't name that wrestler."""
    # A token is the sum of two of these, so it keeps to the alphabet's 26 small letters.
    draw = partial(get_random_string, 32, "abcdefghijklm")
    monkeypatch.setattr("django.middleware.csrf._get_new_csrf_string", draw)
