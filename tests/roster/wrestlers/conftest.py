from uuid import uuid4

import pytest

from roster.seasons.models import Season
from roster.wrestlers.awards import give_award
from tests.support.people import make_wrestler


@pytest.fixture
def ann(handler):
    return make_wrestler("Ann", handler)


@pytest.fixture
def give(commissioner):
    def give(wrestler, award, actor=commissioner, reason="Well earned"):
        token = uuid4().hex
        return give_award(
            actor=actor, wrestler=wrestler, award=award, reason=reason, form_token=token
        )

    return give


@pytest.fixture
def next_season(db):
    def start(**settings):
        number = Season.current().number + 1
        return Season.objects.create(number=number, name=f"Season {number}", **settings)

    return start
