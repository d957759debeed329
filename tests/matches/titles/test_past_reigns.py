from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from legion.core.refusals import NotAllowed, Refusal
from matches.titles.actions import create_belt, crown
from matches.titles.histories import history_of
from matches.titles.past import save_past_reign
from roster.wrestlers.masks.addresses import mask_url
from tests.matches.stories.looking import read
from tests.matches.stories.test_finding import found
from tests.support.tabs import Tab


def enter(fed, belt, *names, began=date(2001, 1, 1), ended=date(2002, 1, 1), **options):
    options = {"actor": fed.booker} | options
    return save_past_reign(belt=belt, names=names, began=began, ended=ended, **options)


def test_staff_enter_correct_and_remove_a_champion_who_is_not_on_the_roster(fed, belt, client):
    client.force_login(fed.booker)
    tab = Tab(client, reverse("title-past", args=[belt.pk]))
    tab.press("Add the reign", champion="Old <b>Tom", began="2001-01-01", ended="2001-01-31")
    assert tab["began"] == "2001-01-31"
    page = client.get(belt.get_absolute_url())
    rows = [(row["number"], str(row["holders"][0])) for row in page.context["reigns"]]
    assert rows == [(2, "A1"), (1, "Old <b>Tom")]
    assert page.context["reigns"][1]["days"] == 30
    assert "Old &lt;b&gt;Tom" in page.text
    assert mask_url("Old <b>Tom") in page.text
    assert 'href=""' not in page.text
    assert found(client, "old tom") == ["World Title"]

    address = reverse("past-reign", args=[belt.past_reigns.get().pk])
    Tab(client, address).press("Save", champion="b1")
    assert "World Title" in read(client, "wrestler", fed["B1"].pk)
    assert "Tom" not in read(client, "title", belt.pk) + read(client, "log")
    Tab(client, address).press("Remove this reign")
    assert "World Title" not in read(client, "wrestler", fed["B1"].pk)
    assert history_of(belt).holder_names == "A1"


def test_a_mixed_pair_leaves_the_belts_vacant_and_is_in_the_api(fed, client):
    belts = create_belt(actor=fed.booker, name="Tag Titles", size=2)
    enter(fed, belts, "Old Tom", "A1")
    title = client.get(reverse("api-title", args=[belts.pk])).json()
    assert (title["holders"], title["reigns"]) == ([], [])
    [past] = title["past_reigns"]
    assert (past["holders"], past["off_roster"]) == (
        [{"id": fed["A1"].pk, "name": "A1"}],
        ["Old Tom"],
    )
    pair = {"actor": fed.booker, "belt": belts, "holders": [fed["A1"], fed["A2"]], "reason": "In"}
    with pytest.raises(Refusal, match="1 January 2002"):
        crown(**pair, since=date(2001, 6, 1))
    crown(**pair, since=date(2002, 1, 1))
    with pytest.raises(Refusal, match="two different"):
        enter(fed, belts, "Tom", "TOM")


def test_a_name_close_to_a_wrestlers_is_asked_about(fed, belt):
    zoe = fed.sign("Zoë Zeppelin")
    for typo in ("Zoe Zeppelin", "Zoe Zepelin", "The Zoë Zeppelin"):
        with pytest.raises(Refusal, match="Did you mean Zoë Zeppelin"):
            enter(fed, belt, typo)
    reign = enter(fed, belt, "Joe Zeppelin", spelt_right=True)
    assert enter(fed, belt, "Joe Zeppelin", reign=reign).off_roster == ["Joe Zeppelin"]
    assert list(enter(fed, belt, "ZOË  zeppelin", reign=reign).holders.all()) == [zoe]


def test_a_past_reign_must_fit(fed, belt):
    enter(fed, belt, "Old Tom")
    enter(fed, belt, "Older Tim", began=date(2000, 1, 1), ended=date(2001, 1, 1))
    late = create_belt(actor=fed.booker, name="Late Title", size=1)
    crown(actor=fed.booker, belt=late, holders=[fed["A1"]], reason="In", since=date(2001, 6, 1))
    for which, days, cause in [
        (belt, {"began": date(2001, 12, 31)}, "overlaps"),
        (belt, {"began": date(2003, 1, 1)}, "before it began"),
        (belt, {"began": date(1, 1, 1)}, "1980"),
        (belt, {"ended": timezone.localdate() + timedelta(days=1)}, "today"),
        (late, {}, "1 June 2001"),
    ]:
        with pytest.raises(Refusal, match=cause):
            enter(fed, which, "Young Tam", **days)
    with pytest.raises(NotAllowed):
        enter(fed, belt, "Young Tam", actor=fed["A1"].handler)
