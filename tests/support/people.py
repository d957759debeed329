"""Handlers and wrestlers for tests."""

import pytest

from legion.engine.strategy_json import strategy_to_json
from roster.accounts.models import Handler, Role
from roster.wrestlers.characters import add_to_roster
from roster.wrestlers.models import Wrestler
from tests.support.bouts import wrestler as sheet

PASSWORD = "turnbuckle-42"


def make_handler(username, role=Role.HANDLER, **fields):
    return Handler.objects.create_user(username, password=PASSWORD, role=role, **fields)


def sheet_fields(name):
    """A legal new wrestler, as fields of an application or a wrestler."""
    strategy = strategy_to_json(sheet(name).strategy)
    attributes = {"strength": 5, "speed": 5, "agility": 4}
    return {"name": name, "finisher": "The End", "strategy": strategy, **attributes}


def make_wrestler(name, handler=None, *, hp=None, level=1, cups=0, **fields):
    character = Wrestler(**sheet_fields(name) | fields)
    return add_to_roster(character, handler, hp=hp, level=level, cups=cups)


def make_unfinished(name, handler=None, **fields):
    """As one who moved in with no sheet, but for `fields`."""
    return add_to_roster(Wrestler(name=name, **fields), handler)


@pytest.fixture
def commissioner(db):
    return make_handler("commissioner", Role.COMMISSIONER)


@pytest.fixture
def booker(db):
    return make_handler("booker", Role.BOOKER)


@pytest.fixture
def handler(db):
    return make_handler("handler")
