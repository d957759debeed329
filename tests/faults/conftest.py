"""A league whose services are real processes. The test's own ORM is pointed at its database."""

from contextlib import ExitStack, contextmanager

import environ
import pytest
from django.db import connections
from django.db.utils import ConnectionHandler

from legion.core.timeline import timeline
from legion.serving.folder import DataFolder
from tests.faults.deployment import Deployment
from tests.support.server import make_tables


@contextmanager
def _orm_on(database, django_db_blocker):
    ours = connections["default"]
    connections["default"] = ConnectionHandler({"default": database})["default"]
    vars(timeline).pop("_query", None)  # it is compiled for one kind of database
    try:
        with django_db_blocker.unblock():
            yield
    finally:
        connections["default"].close()
        connections["default"] = ours
        vars(timeline).pop("_query", None)


@pytest.fixture(scope="session")
def migrated_database(postgres_cluster, tmp_path_factory):
    url = postgres_cluster.new_database()
    make_tables(tmp_path_factory.mktemp("migrating"), env={"DATABASE_URL": url})
    return url


@pytest.fixture
def site(postgres_server, migrated_database, redis_server, service, tmp_path, django_db_blocker):
    """On PostgreSQL and Redis, with no service started yet."""
    url = postgres_server.new_database(copy_of=migrated_database)
    env = {"DATABASE_URL": url, "REDIS_URL": redis_server.url, "LEGION_DATA": str(tmp_path)}
    with _orm_on(environ.Env.db_url_config(url), django_db_blocker):
        yield Deployment(service, env)


@pytest.fixture
def serve_on_sqlite(serve, django_db_blocker):
    """Starts `legion serve`, and returns the site and its process."""

    def start(env, **options):
        site = Deployment(None, env)
        server = serve(env=site.env, **options)
        site.url = server.url
        database = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DataFolder(server.data).database,
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30},
        }
        stack.enter_context(_orm_on(database, django_db_blocker))
        return site, server

    with ExitStack() as stack:
        yield start


@pytest.fixture
def sqlite_site(serve_on_sqlite):
    """`legion serve`, running."""
    return serve_on_sqlite({})[0]
