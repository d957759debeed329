from datetime import datetime

import pytest
from django import forms
from django.utils import timezone

from legion.core.clock import weeks_after
from legion.core.fields import DeadlineField
from legion.core.models import League, LogEntry

at = datetime.fromisoformat


class ShowForm(forms.Form):
    lock = DeadlineField()


@pytest.fixture
def new_york(db):
    League(pk=1, time_zone="America/New_York").save()


@pytest.mark.parametrize(
    ("start", "weeks", "expected"),
    [
        ("2026-03-01T20:00-05:00", 1, "2026-03-08T20:00-04:00"),
        ("2026-10-25T20:00-04:00", 2, "2026-11-08T20:00-05:00"),
        ("2026-03-08T20:00-04:00", -1, "2026-03-01T20:00-05:00"),
        ("2026-03-01T02:30-05:00", 1, "2026-03-08T03:30-04:00"),
        ("2026-10-25T01:30-04:00", 1, "2026-11-01T01:30-04:00"),
    ],
)
def test_a_weekly_time_keeps_to_the_wall_clock(start, weeks, expected):
    assert weeks_after(at(start), weeks, "America/New_York") == at(expected)


def test_a_deadline_is_in_the_leagues_zone_whatever_the_readers(new_york):
    with timezone.override("Asia/Tokyo"):
        form = ShowForm({"lock": "2026-03-08T20:00"})
        assert form.is_valid()
        assert form.cleaned_data["lock"] == at("2026-03-09T00:00Z")
        shown = str(ShowForm(initial=form.cleaned_data))
    assert 'type="datetime-local" name="lock" value="2026-03-08T20:00"' in shown
    assert shown.count("America/New York") == 1


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("2026-03-08T02:30", "There is no 02:30 on 8 March 2026"),
        ("2026-11-01 01:30", "01:30 happens twice"),
        ("0001-01-01T00:00", "Enter a year"),
        ("9999-12-31T23:59", "Enter a year"),
        ("2026-02-30T20:00", "Enter a date and a time"),
        ("2026-03-01", "Enter a date and a time"),
    ],
)
def test_a_deadline_that_is_no_one_instant_gets_a_message(new_york, typed, words):
    form = ShowForm({"lock": typed})
    assert words in form.errors["lock"][0]
    assert form["lock"].value() == typed


def test_times_follow_the_handler_else_the_browser_else_the_league(new_york, client, handler):
    LogEntry.objects.create(summary="locked a show", at=at("2026-07-06T00:00Z"))
    for zone, words in [
        ("../etc", "Sun 5 Jul 2026, 20:00 EDT"),
        ("Asia/Dubai", "04:00 UTC+04"),
        ("Europe/London", "Mon 6 Jul 2026, 01:00 BST"),
    ]:
        client.cookies["zone"] = zone
        assert words in client.get("/log/").text
    handler.time_zone = "Asia/Tokyo"
    handler.save()
    client.force_login(handler)
    assert "09:00 JST" in client.get("/log/").text
