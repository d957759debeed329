"""A save from a page that was opened before another save must not win unseen."""

import pytest
from django.urls import reverse

from legion.engine.sheets.unfinished import format_entries
from roster.wrestlers.editing import edit_bio, set_strategy
from tests.support.people import make_wrestler
from tests.support.tabs import Tab


@pytest.fixture
def wrestler(client, handler):
    client.force_login(handler)
    return make_wrestler("Tabitha", handler)


@pytest.mark.parametrize(("keep", "persona"), [("mine", "Second"), ("what is saved", "First")])
def test_a_bio_asks_only_about_what_both_changed(client, wrestler, booker, keep, persona):
    tab = Tab(client, reverse("wrestler-bio", args=[wrestler.pk]))
    theirs = {"persona": "First", "attire": "A cape"}
    edit_bio(actor=booker, wrestler=wrestler, fields=theirs, reason="Tidied")

    tab.press("Save the bio", persona="Second", hometown="Hull")
    wrestler.refresh_from_db()
    assert wrestler.persona == "First"
    assert "<dd>First</dd>" in tab.text
    assert "Second</textarea>" in tab.text

    tab.press(f"Keep {keep}")
    wrestler.refresh_from_db()
    assert (wrestler.persona, wrestler.attire, wrestler.hometown) == (persona, "A cape", "Hull")


def test_a_new_finisher_leaves_a_newer_list_alone(client, wrestler):
    tab, theirs = (
        Tab(client, reverse("wrestler-moves", args=[wrestler.pk])),
        wrestler.strategy_list[::-1],
    )
    set_strategy(actor=wrestler.handler, wrestler=wrestler, strategy=theirs)
    assert tab.press("Save the list", finisher="Goodnight").moved_on
    wrestler.refresh_from_db()
    assert (wrestler.finisher, wrestler.strategy_list) == ("Goodnight", theirs)


def test_a_list_that_was_changed_in_both_asks(client, wrestler):
    tab, old = Tab(client, reverse("wrestler-moves", args=[wrestler.pk])), wrestler.strategy_list
    mine, theirs = (*old[1:], old[0]), old[::-1]
    tab.press("Check", strategy_text=format_entries(mine))
    set_strategy(actor=wrestler.handler, wrestler=wrestler, strategy=theirs, finisher="Goodnight")
    assert tab.press("Save the list").asks
    wrestler.refresh_from_db()
    assert wrestler.strategy_list == theirs

    tab.press("Keep mine")
    wrestler.refresh_from_db()
    assert (wrestler.finisher, wrestler.strategy_list) == ("Goodnight", mine)


def test_staff_who_file_a_list_learn_nothing_of_the_one_that_it_replaces(client, wrestler, booker):
    client.force_login(booker)
    url, old = reverse("wrestler-moves", args=[wrestler.pk]), wrestler.strategy_list
    tab = Tab(client, url)
    set_strategy(actor=wrestler.handler, wrestler=wrestler, strategy=old[::-1])
    assert Tab(client, url)["shown"] == tab["shown"]
    assert tab.press("Save the list", strategy_text=format_entries(old), reason="Asked").moved_on


def test_come_back_opens_with_active_chosen(client, wrestler):
    url = reverse("wrestler-status", args=[wrestler.pk])
    older = Tab(client, url)
    Tab(client, url).press("Save", status="inactive")
    assert not older.press("Save").moved_on
    Tab(client, url).press("Save")
    wrestler.refresh_from_db()
    assert wrestler.status == "active"
