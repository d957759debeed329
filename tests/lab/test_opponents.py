from dataclasses import replace

from league.lab.opponents import public_sheets
from matches.shows import publish_show
from roster.editing import set_strategy
from roster.models import Wrestler
from tests.support.people import make_wrestler


def reverse_list(wrestler):
    set_strategy(actor=wrestler.handler, wrestler=wrestler, strategy=wrestler.strategy_list[::-1])


def test_a_newcomers_order_depends_only_on_their_moves(fed):
    before = public_sheets(fed.season)
    reverse_list(fed["B1"])
    assert public_sheets(fed.season) == before
    assert set(before[fed["B1"].pk].strategy) == set(fed["B1"].moves)


def test_only_publishing_a_show_changes_what_is_known(fed):
    fed.show(1, "A1 v B1")
    first, before = fed["B1"].sheet(), public_sheets(fed.season)
    assert before[fed["B1"].pk] == first
    reverse_list(fed["B1"])
    Wrestler.objects.filter(name="B1").update(hp=77, agility=6)
    show = fed.show(2, "A1 v B1", "A2 v B2", until="rolled")
    assert public_sheets(fed.season) == before
    publish_show(actor=fed.booker, show=show)
    now = replace(first, strategy=first.strategy[::-1], hp=77, agility=6)
    assert public_sheets(fed.season)[fed["B1"].pk] == now


def test_champions_have_their_advantage_and_the_retired_are_left_out(fed):
    make_wrestler("Holder", cups=1)
    Wrestler.objects.filter(name="B2").update(status="retired")
    known = {sheet.name: sheet.champion for sheet in public_sheets(fed.season).values()}
    assert known == {"A1": False, "A2": False, "B1": False, "Holder": True}
