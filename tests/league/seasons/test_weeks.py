from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone

from league.seasons.rollover import roll_over
from league.seasons.settings import change_settings
from league.seasons.weeks import clock_warnings, move_schedule_on, overdue_week
from legion.core.models import League
from matches.shows.models import Show
from roster.accounts.founding import change_league
from roster.seasons.models import Season

NEW_YORK = ZoneInfo("America/New_York")


@pytest.fixture
def schedule(commissioner):
    League.objects.create(pk=1, time_zone=NEW_YORK.key)

    def set_it(first_deadline, **settings):
        season = Season.current()
        first_deadline = first_deadline.astimezone(UTC)
        change_settings(
            actor=commissioner, season=season, first_deadline=first_deadline, **settings
        )
        return season

    return set_it


def deadlines(season):
    return list(season.shows.values_list("sheet_deadline", flat=True))


def test_sundays_at_eight_in_new_york_stay_so_when_the_clocks_change(schedule, client, handler):
    season = schedule(datetime(2090, 3, 5, 20, tzinfo=NEW_YORK))
    assert {f"{d.astimezone(NEW_YORK):%a %H:%M}" for d in deadlines(season)} == {"Sun 20:00"}
    assert [d.hour for d in deadlines(season)] == [1, 0, 0, 0, 0, 0]
    assert not list(clock_warnings(season))
    handler.time_zone = "Europe/London"
    handler.save()
    client.force_login(handler)
    page = client.get(reverse("shows")).text
    for in_london in ("6 Mar 2090, 01:00 GMT", "13 Mar 2090, 00:00 GMT", "27 Mar 2090, 01:00 BST"):
        assert in_london in page


@pytest.mark.parametrize(
    ("first", "trouble", "instead"),
    [
        ((3, 5, 2, 30), "week 2's sheet deadline: 02:30 on 12 March 2090 doesn't", "03:30 EDT"),
        ((10, 29, 1, 30), "week 2's sheet deadline: 01:30 on 5 November 2090 happens", "01:30 EDT"),
        ((3, 9, 2, 30), "week 1's writing deadline: 02:30 on 12 March 2090 doesn't", "03:30 EDT"),
    ],
)
def test_an_hour_that_is_skipped_or_repeated_gets_a_message(
    schedule, client, commissioner, first, trouble, instead
):
    season = schedule(datetime(2090, *first, tzinfo=NEW_YORK))
    [warning] = clock_warnings(season)
    assert trouble in warning
    assert warning.endswith(f"{instead}.")
    assert deadlines(season)[2].astimezone(NEW_YORK).hour == first[2]
    client.force_login(commissioner)
    assert instead in client.get(reverse("office")).text


def test_a_new_time_zone_moves_no_deadline_until_the_schedule_is_set_again(schedule, commissioner):
    season = schedule(datetime(2090, 3, 5, 20, tzinfo=NEW_YORK))
    before = deadlines(season)
    change_league(actor=commissioner, name="L", time_zone="Asia/Tokyo", address="", sign_up="open")
    change_settings(actor=commissioner, season=season, name="Renamed")
    assert deadlines(season) == before
    schedule(datetime(2090, 3, 5, 9, tzinfo=UTC))
    assert {d.hour for d in deadlines(season)} == {9}


def test_a_late_schedule_moves_on_once_and_keeps_its_day_and_time(schedule, commissioner, fed):
    fed.show(1, "A1 v B1")
    noon = timezone.now().astimezone(NEW_YORK).replace(hour=12, minute=0, second=0, microsecond=0)
    season = schedule(noon - timedelta(days=17))
    Show.objects.filter(week=4).update(timed_by_hand=True, sheet_deadline=noon + timedelta(days=5))
    assert overdue_week(season).week == 2
    for _ in range(2):
        move_schedule_on(actor=commissioner, season=season)
    first, *rest = deadlines(season)
    assert first is None
    assert [d.astimezone(NEW_YORK) for d in rest] == [
        noon + timedelta(days=days) for days in (4, 11, 19, 25, 32)
    ]
    assert all(deadlines(roll_over(actor=commissioner, season=season)))
