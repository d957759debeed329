import pytest

from tests.support.api import Api


@pytest.fixture
def staff(fed):
    return Api(fed.booker)


@pytest.fixture
def reader(db):
    return Api()


@pytest.fixture
def handler_of(fed):
    return lambda name: Api(fed[name].handler)
