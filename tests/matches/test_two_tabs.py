"""The Deadlines page, left open while somebody else saves it."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from matches.models import Show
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
