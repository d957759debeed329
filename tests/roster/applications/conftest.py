import pytest

from legion.engine.sheets import format_strategy
from tests.support.bouts import wrestler
from tests.support.people import sheet_fields

LIST = format_strategy(wrestler("Any").strategy)


def typed(**changes):
    """A legal application, as its form would send it."""
    fields = sheet_fields("Hopeful")
    del fields["strategy"]
    return fields | {"strategy_text": LIST, "token": "abc", "do": "submit"} | changes


@pytest.fixture
def client(client, handler):
    client.force_login(handler)
    return client
