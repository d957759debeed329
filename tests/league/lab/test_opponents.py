from dataclasses import replace

from django.urls import reverse

from league.lab.opponents import public_sheets
from matches.shows.actions import announce_show, publish_show
from roster.wrestlers.editing import set_strategy
from roster.wrestlers.models import Wrestler
from tests.support.people import make_wrestler
from tests.support.tabs import Tab


def reverse_list(wrestler):
    set_strategy(actor=wrestler.handler, wrestler=wrestler, strategy=wrestler.strategy_list[::-1])


def test_a_newcomers_order_depends_only_on_their_moves(fed):
    before = public_sheets(fed.season)
    reverse_list(fed["B1"])
    assert public_sheets(fed.season) == before
    assert set(before[fed["B1"].pk].strategy) == set(fed["B1"].moves)


def test_only_publishing_a_show_changes_the_order_that_is_known(fed):
    fed.show(1, "A1 v B1")
    first, before = fed["B1"].sheet(), public_sheets(fed.season)
    assert before[fed["B1"].pk] == first
    reverse_list(fed["B1"])
    show = fed.show(2, "A1 v B1", "A2 v B2", until="rolled")
    assert public_sheets(fed.season) == before
    publish_show(actor=fed.booker, show=show)
    now = replace(first, strategy=first.strategy[::-1])
    assert public_sheets(fed.season)[fed["B1"].pk] == now


def test_champions_have_their_advantage_and_the_retired_are_left_out(fed):
    make_wrestler("Holder", cups=1)
    Wrestler.objects.filter(name="B2").update(status="retired")
    known = {sheet.name: sheet.champion for sheet in public_sheets(fed.season).values()}
    assert known == {"A1": False, "A2": False, "B1": False, "Holder": True}


def test_an_opponent_has_the_figures_and_moves_on_their_page(fed):
    fed.show(1, "A1 v B1")
    last = fed["B1"].strategy_list
    gone, new = last[0], replace(last[0], name="Brand New Hold")
    swapped = tuple(new if move == gone else move for move in last)
    set_strategy(actor=fed["B1"].handler, wrestler=fed["B1"], strategy=swapped[::-1])
    Wrestler.objects.filter(name="B1").update(hp=66, agility=6)
    known = public_sheets(fed.season)[fed["B1"].pk]
    assert (known.hp, known.agility, known.strategy) == (66, 6, swapped)


def test_the_lab_starts_on_the_announced_opponent_and_shows_the_figures_used(fed, client):
    own = fed["A1"]
    client.force_login(own.handler)
    forms = [reverse("lab"), *(reverse(at, args=[own.pk]) for at in ("lab-corner", "lab-what-if"))]
    fed.show(1, "A1 v B1")
    show = fed.show(2, "B2 v A1", until="draft")
    assert {Tab(client, address)["against"] for address in forms} == {""}
    announce_show(actor=fed.booker, show=show)
    assert {Tab(client, address)["against"] for address in forms} == {str(fed["B2"].pk)}

    Wrestler.objects.filter(name="B2").update(hp=66)
    page = Tab(client, forms[1]).press("Try it out").text
    assert "<strong>B2</strong><small>66 HP" in page
