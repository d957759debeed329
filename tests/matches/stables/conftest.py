import pytest

from matches.stables.actions import found_stable
from matches.stables.members import accept


@pytest.fixture
def form(fed):
    """`form("Anvils", "A1 A2")`: the first one's handler founds it, and the rest accept."""

    def form(name, line_up, kind="tag-team", *, agreed=True, **options):
        founder, *others = cast = [fed[one] for one in line_up.split()]
        stable = found_stable(actor=founder.handler, kind=kind, name=name, members=cast, **options)
        for wrestler in others if agreed else ():
            accept(actor=wrestler.handler, stable=stable, wrestler=wrestler)
        return stable

    return form
