"""A show's times stay in order, and calendars learn when one has changed."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from league.seasons.weeks import lay_out_weeks
from legion.core.refusals import Refusal
from matches.shows.actions import announce_show, lock_show, publish_show, set_times, unlock_show
from matches.shows.models import Show
from matches.shows.schedule import set_title
from tests.support.leagues import roll_now

TIMES = ("sheet_deadline", "writing_deadline", "publish_at")
SHEETS, WRITING, OUT = "Sheets lock", "Writing due", "Show out"


def in_days(days):
    return days and timezone.now().replace(microsecond=0) + timedelta(days=days)


def move(fed, show, **days):
    show.refresh_from_db()
    times = {name: in_days(days[name]) if name in days else getattr(show, name) for name in TIMES}
    set_times(actor=fed.booker, show=show, rolls_on_lock=False, reason="Holidays", **times)


@pytest.mark.parametrize("later", ["writing_deadline", "publish_at"])
@pytest.mark.parametrize("first_deadline", [None, 9])
def test_unlocking_cant_put_the_sheet_deadline_after_the_others(fed, later, first_deadline):
    show = fed.show(1, "A1 v B1", until="announced")
    move(fed, show, sheet_deadline=first_deadline)
    lock_show(actor=fed.booker, show=show)
    move(fed, show, **{later: 2})
    with pytest.raises(Refusal, match="after the sheet deadline") as refusal:
        unlock_show(actor=fed.booker, show=show, reason="Late", sheet_deadline=in_days(3))
    assert refusal.value.field == "sheet_deadline"
    unlock_show(actor=fed.booker, show=show, reason="Late", sheet_deadline=in_days(1))


@pytest.mark.parametrize("time", TIMES)
def test_a_card_isnt_announced_with_a_time_that_has_passed(fed, time):
    show = fed.show(1, "A1 v B1", until="draft")
    Show.objects.filter(pk=show.pk).update(**{time: in_days(-1)})
    with pytest.raises(Refusal, match="has passed"):
        announce_show(actor=fed.booker, show=show)


def test_a_card_isnt_announced_with_its_times_out_of_order(fed):
    show = fed.show(1, "A1 v B1", until="draft")
    Show.objects.filter(pk=show.pk).update(sheet_deadline=in_days(2), publish_at=in_days(1))
    with pytest.raises(Refusal, match="after the sheet deadline"):
        announce_show(actor=fed.booker, show=show)


@pytest.fixture
def newer_after(client, monkeypatch):
    """Which events of a week a change makes newer. The others keep their time and name."""

    def events():
        calendar = Calendar.from_ical(client.get(reverse("calendar")).content)
        return {e["uid"]: e for e in calendar.walk("VEVENT") if "week 1" in e["summary"].lower()}

    def look(change):
        before, later = events(), timezone.now() + timedelta(minutes=5)
        monkeypatch.setattr(timezone, "now", lambda: later)
        change()
        newer = set()
        for uid, event in events().items():
            old = before[uid]
            if event["sequence"] > old["sequence"] and event["dtstamp"].dt > old["dtstamp"].dt:
                newer.add(event["summary"].partition(":")[0])
            else:
                assert all(event[key] == old[key] for key in ("sequence", "dtstart", "summary"))
        return newer

    return look


def test_every_way_of_moving_an_event_makes_it_newer(fed, newer_after):
    show = fed.show(1, "A1 v B1", until="announced")
    act = {"actor": fed.booker, "show": show}
    move(fed, show, sheet_deadline=1, writing_deadline=4, publish_at=7)
    for time, days, event in zip(TIMES, (2, 5, 8), (SHEETS, WRITING, OUT), strict=True):
        assert newer_after(lambda: move(fed, show, **{time: days})) == {event}  # noqa: B023
    assert newer_after(lambda: move(fed, show)) == set()
    assert newer_after(lambda: set_title(title="Riot", **act)) == {SHEETS, WRITING, OUT}
    assert newer_after(lambda: lock_show(**act)) == {SHEETS}
    late = {"reason": "Late", "sheet_deadline": in_days(3)}
    assert newer_after(lambda: unlock_show(**late, **act)) == {SHEETS, WRITING, OUT}
    assert newer_after(lambda: roll_now(**act)) == {SHEETS}
    assert newer_after(lambda: publish_show(**act)) == {WRITING, OUT}


def test_a_new_schedule_makes_its_events_newer(fed, newer_after):
    def start_in(days):
        fed.turn_on(first_deadline=in_days(days))
        lay_out_weeks(fed.season)

    start_in(3)
    assert newer_after(lambda: start_in(4)) == {SHEETS, WRITING}
