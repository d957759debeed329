"""A save from a page that was opened before another save must not win unseen."""

import pytest
from django.urls import reverse

from legion.engine.sheets.unfinished import format_entries
from roster.editing import edit_bio, set_strategy
from tests.support.people import make_wrestler


@pytest.fixture
def wrestler(client, handler):
    client.force_login(handler)
    return make_wrestler("Tabitha", handler)


def test_a_stale_bio_shows_both_and_the_next_save_goes_ahead(client, wrestler, booker):
    url = reverse("wrestler-bio", args=[wrestler.pk])
    version = client.get(url).context["version"]
    edit_bio(actor=booker, wrestler=wrestler, fields={"persona": "First"}, reason="Tidied")

    clash = client.post(url, {"persona": "Second", "version": version})
    wrestler.refresh_from_db()
    assert wrestler.persona == "First"
    assert "<dd>First</dd>" in clash.text
    assert "Second</textarea>" in clash.text

    again = {"persona": "Second", "version": clash.context["version"]}
    assert [client.post(url, again).status_code for _ in range(2)] == [302, 302]
    wrestler.refresh_from_db()
    assert wrestler.persona == "Second"


def test_a_stale_list_is_held_back_even_after_a_check(client, wrestler):
    url = reverse("wrestler-moves", args=[wrestler.pk])
    mine, theirs = wrestler.strategy_list, wrestler.strategy_list[::-1]
    typed = {"finisher": wrestler.finisher, "strategy_text": format_entries(mine)}
    version = client.get(url).context["version"]
    set_strategy(actor=wrestler.handler, wrestler=wrestler, strategy=theirs)

    version = client.post(url, {**typed, "version": version, "do": "check"}).context["version"]
    clash = client.post(url, {**typed, "version": version})
    wrestler.refresh_from_db()
    assert wrestler.strategy_list == theirs
    assert [text for _, text in clash.context["theirs"]] == [format_entries(theirs)]

    client.post(url, {**typed, "version": clash.context["version"]})
    wrestler.refresh_from_db()
    assert wrestler.strategy_list == mine


def test_staff_who_file_a_list_learn_nothing_of_the_one_that_it_replaces(client, wrestler, booker):
    client.force_login(booker)
    url = reverse("wrestler-moves", args=[wrestler.pk])
    assert client.get(url).context["version"] == ""
    filed = format_entries(wrestler.strategy_list[::-1])
    typed = {"finisher": "New", "strategy_text": filed, "reason": "Asked", "version": "a guess"}
    assert client.post(url, typed).status_code == 302
