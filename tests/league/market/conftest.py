import pytest

from tests.league.market.bazaar import Bazaar


@pytest.fixture
def fed(commissioner):
    return Bazaar(commissioner)
