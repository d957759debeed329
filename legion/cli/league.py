"""Opening a league's data, for `legion backup` and `legion restore`."""

from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.db import Error

from legion.core.disk import cause_of
from legion.engine.errors import UnreadableError
from legion.serving.errors import StartupError
from legion.serving.folder import DataFolder


def open_league(folder: DataFolder) -> None:
    """Models can be imported after this."""
    folder.activate()
    django.setup()


@contextmanager
def explaining_errors() -> Iterator[None]:
    try:
        yield
    except StartupError as error:
        raise UnreadableError(str(error)) from None
    except Error as error:
        raise UnreadableError(f"Can't use the database: {cause_of(error)}.") from None
