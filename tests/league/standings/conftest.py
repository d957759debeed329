import pytest

from matches.results.corrections import enter_written_result
from matches.shows.actions import publish_show
from tests.support.leagues import Fed


@pytest.fixture
def fed(db):
    return Fed(teams=3)


def written(fed, week, *card):
    """Publish a week of written matches, each won by the side that is named first."""
    bookings = [fed.booking(one, is_written=True) if isinstance(one, str) else one for one in card]
    show = fed.show(week, *bookings, until="locked")
    matches = list(show.matches.all())
    for match in matches:
        enter_written_result(actor=fed.booker, match=match, winning_sides=[0])
    publish_show(actor=fed.booker, show=show)
    return matches
