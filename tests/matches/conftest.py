import pytest

from matches.exhibitions.actions import book_exhibition
from tests.support.bouts import bout_of


@pytest.fixture
def exhibit(db, django_capture_on_commit_callbacks):
    """Books an exhibition, and rolls it unless told to leave it in the queue."""

    def book(bout=None, *, rolled=True):
        bout = bout or bout_of("Ann", "Bo")
        with django_capture_on_commit_callbacks(execute=rolled):
            return book_exhibition(bout=bout, visitor="test", form_token=str(hash(bout)))

    return book
