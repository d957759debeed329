import pytest

from matches.titles.actions import create_belt, crown


@pytest.fixture
def belt(fed):
    belt = create_belt(actor=fed.booker, name="World Title", size=1)
    crown(actor=fed.booker, belt=belt, holders=[fed["A1"]], reason="Moving in")
    return belt
