"""A show's pages, left open while somebody else changes it."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from matches.shows.actions import unlock_show
from matches.shows.card import set_card
from matches.shows.models import Show
from tests.support.tabs import Tab


@pytest.fixture
def tabs(fed, client):
    show = fed.show(1, "A1 v B1", until="announced")
    Show.objects.filter(pk=show.pk).update(sheet_deadline=day(1), publish_at=day(5))
    client.force_login(fed.booker)
    return [Tab(client, f"/shows/{show.pk}/times/") for _ in range(2)]


def day(number):
    return datetime(2099, 3, number, 20, tzinfo=UTC)


def typed(number):
    return f"{day(number):%Y-%m-%dT%H:%M}"


def times():
    return Show.objects.values_list("sheet_deadline", "publish_at").get(week=1)


def test_an_older_tab_keeps_a_deadline_that_it_did_not_touch(tabs):
    newer, older = tabs
    newer.press("Save", sheet_deadline=typed(2), reason="More time")
    assert older.press("Save", publish_at=typed(6)).moved_on
    assert times() == (day(2), day(6))


def test_a_time_that_was_changed_in_both_asks(tabs):
    newer, older = tabs
    newer.press("Save", publish_at=typed(7))
    assert older.press("Save", publish_at=typed(6)).asks
    assert (times(), older["publish_at"]) == ((day(1), day(7)), typed(6))


def test_an_extension_typed_before_the_deadline_and_sent_after_it_is_refused(tabs, fed):
    Show.objects.filter(week=1).update(sheet_deadline=timezone.now(), rolls_on_lock=False)
    assert not tabs[0].press("Save", sheet_deadline=typed(2), reason="More time").moved_on
    assert fed.week(1).state == "locked"


@pytest.mark.parametrize("page", ["/", "/shows/{}/"])
def test_roll_does_not_cut_short_an_unlock_that_its_page_never_showed(fed, client, page):
    show = fed.show(1, "A1 v B1", until="locked")
    client.force_login(fed.booker)
    tab = Tab(client, page.format(show.pk))
    unlock_show(actor=fed.booker, show=show, reason="A list went astray")
    assert "changed after you last looked" in tab.press("Roll").text
    assert fed.week(1).state == "announced"
    again = Tab(client, page.format(show.pk))
    tab.press("Roll")
    assert "changed after you last looked" not in again.press("Roll").text
    assert fed.week(1).state == "locked"


@pytest.mark.parametrize("page", ["/", "/shows/{}/", "/shows/{}/card/"])
def test_announce_makes_public_only_the_card_that_was_there(fed, client, page):
    show = fed.show(1, "A1 v B1", until="draft")
    client.force_login(fed.booker)
    tab = Tab(client, page.format(show.pk))
    set_card(actor=fed.booker, show=show, bookings=[fed.booking("A2 v B2")])
    tab.press("Announce")
    assert fed.week(1).state == "draft"
    Tab(client, page.format(show.pk)).press("Announce")
    assert fed.week(1).state == "announced"


def test_an_older_tab_does_not_wipe_a_lucky_word(fed, client):
    show = fed.show(1, "A1 v B1", until="announced")
    client.force_login(fed["A1"].handler)
    newer, older = (Tab(client, show.get_absolute_url()) for _ in range(2))
    newer.press("Save", word="clover")
    places = show.matches.get().entrants.filter(name="A1")
    assert (older.press("Save", word="fern")["word"], places.get().word) == ("fern", "clover")
    older.press("Save")
    assert places.get().word == "fern"
