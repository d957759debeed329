from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from legion.core.refusals import NotAllowed
from matches.shows.models import Entrant
from roster.wrestlers.editing import edit_bio
from roster.wrestlers.models import Wrestler
from tests.matches.stories.looking import read
from tests.matches.stories.test_finding import found
from tests.support.tabs import Tab


def rename(fed, key, name, **options):
    edit_bio(actor=fed.booker, wrestler=fed[key], fields={"name": name}, reason="Turn", **options)
    return fed[key].former_names


def test_a_page_says_who_they_were_and_searches_find_both_names(fed, client):
    assert rename(fed, "A1", "Zoë Søren") == ["A1"]
    assert rename(fed, "A1", "ZOË SØREN") == ["A1"]
    assert rename(fed, "A1", "A1") == ["ZOË SØREN"]
    assert rename(fed, "A1", "Nova") == ["ZOË SØREN", "A1"]
    assert "ZOË SØREN" in read(client, "wrestler", fed["A1"].pk)
    assert found(client, "zoe soren") == found(client, "nova") == ["Nova"]
    assert list(client.get(reverse("roster"), {"q": "soren"}).context["page"]) == [fed["A1"]]
    about = client.get(reverse("api-wrestler", args=[fed["A1"].pk])).json()
    assert about["former_names"] == ["ZOË SØREN", "A1"]


def test_staff_alone_keep_an_old_name_out_of_sight(fed, client):
    rename(fed, "A1", "Jane Realname")
    with pytest.raises(NotAllowed):
        edit_bio(actor=fed["A1"].handler, wrestler=fed["A1"], fields={}, former_names=[])
    client.force_login(fed.booker)
    address = reverse("wrestler-bio", args=[fed["A1"].pk])
    Tab(client, address).press("Save the bio", name="Nova", hide_old_name=True, reason="Private")
    assert fed["A1"].former_names == ["A1"]
    assert "Realname as Nova" not in read(client, "log")
    assert "a character as Nova" in read(client, "log")
    assert found(client, "realname") == []
    Tab(client, address).press("Save the bio", former_names="Kid Nova\r\n\r\n", reason="Tidying")
    assert fed["A1"].former_names == ["Kid Nova"]


def test_an_upgrade_recovers_the_names_that_were_billed_in_public(fed):
    fed.show(1, "A1 v B1")
    rename(fed, "A1", "Second")
    fed.show(2, "A1 v B1")
    rename(fed, "A1", "Third")
    draft = fed.show(3, "A1 v B1", until="draft")
    Entrant.objects.filter(match__show=draft).update(name="Unannounced")
    Wrestler.objects.update(former_names=[])
    upgrade = import_module("matches.migrations.0009_recover_former_names")
    upgrade.recover_former_names(apps, SimpleNamespace(connection=connection))
    assert (fed["A1"].former_names, fed["B1"].former_names) == (["A1", "Second"], [])
