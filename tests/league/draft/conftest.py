import pytest

from tests.league.draft.weekend import Weekend


@pytest.fixture
def weekend(db):
    return Weekend()
