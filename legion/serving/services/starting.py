"""What every service does before it takes any work."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.db import connections
from filelock import FileLock

from legion.serving.errors import StartupError
from legion.serving.folder import DataFolder


@contextmanager
def ready_to_work() -> Iterator[None]:
    """Check the settings and bring the database up to date. Meanwhile, nothing can be restored."""
    if not os.environ.get("REDIS_URL", "").startswith(("redis://", "rediss://")):
        raise StartupError(
            "REDIS_URL must look like redis://HOST:PORT/NUMBER: the services talk through it. "
            "`legion serve` needs none."
        )
    folder = DataFolder.choose()
    folder.activate()
    with folder.shared():
        django.setup()
        _prepare(folder)
        yield


def _prepare(folder: DataFolder) -> None:
    from legion.serving.background import check_broker
    from legion.serving.database import prepare_database

    check_broker()
    # Services may start in any order: the first migrates, and the others wait for it here.
    with FileLock(folder.path / ".migrating.lock"):
        for line in prepare_database(demo=False):
            print(line, flush=True)
    # A connection can't be shared with the processes that are about to be forked.
    connections.close_all()
