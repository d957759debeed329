from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from league.booking.absences import declare_absence, withdraw_absence
from league.booking.away import come_back, go_away
from league.booking.facts import roster_for
from league.booking.models import Absence
from legion.core.refusals import Refusal
from matches.shows.actions import lock_show, set_times
from matches.shows.schedule import Bill, add_special, bill_show
from matches.stories.writers import claim_match
from roster.wrestlers.careers import hand_over
from tests.support.api import Api, ok
from tests.support.tabs import Tab


def day(ahead):
    return timezone.localdate() + timedelta(days=ahead)


def time(fed, show, ahead):
    times = {"writing_deadline": None, "publish_at": None, "rolls_on_lock": False}
    due = timezone.now() + timedelta(days=ahead)
    set_times(actor=fed.booker, show=show, sheet_deadline=due, reason="The hall", **times)


def absent(show):
    return [one.name for one in roster_for(show).values() if one.is_absent]


def test_time_away_follows_shows_and_wrestlers_as_they_change(fed, client):
    me, week, marked = fed["A1"].handler, fed.week(1), fed.week(2)
    time(fed, week, 5), time(fed, marked, 6)
    declare_absence(actor=me, wrestler=fed["A1"], show=marked)
    client.force_login(me)
    tab = Tab(client, reverse("absences"))
    tab.press("Save the dates", away_from=day(5), away_until=day(9))
    assert absent(week) == ["A1"]
    with pytest.raises(Refusal, match="is away then"):
        withdraw_absence(actor=me, wrestler=fed["A1"], show=week)
    hand_over(actor=fed.booker, wrestler=fed["A2"], to=me, reason="Asked")
    extra = add_special(actor=fed.booker, season=fed.season, title="Gala")
    bill_show(actor=fed.booker, show=extra, bill=Bill("Gala", date=day(9)))
    assert absent(week) == absent(extra) == ["A1", "A2"]
    time(fed, week, 10)
    assert absent(week) == []
    tab.press("I'm back")
    assert (absent(extra), absent(marked)) == ([], ["A1"])


def test_staff_hear_once_of_a_card_and_a_story_and_the_lock_keeps_the_absence(fed):
    me, show = fed["A1"].handler, fed.show(1, "A1 v B1", until="announced")
    time(fed, show, 2)
    claim_match(actor=me, match=show.matches.get())
    for _ in range(2):
        ok(Api(me).put("me/away/", {"away_from": str(day(0)), "away_until": str(day(3))}))
    notice = fed.booker.notices.get(subject__contains="is away")
    assert "On the card: A1" in notice.body
    assert "write: A1 vs. B1" in notice.body
    lock_show(actor=fed.booker, show=show)
    come_back(actor=me)
    assert Absence.objects.get().show == show


@pytest.mark.parametrize(
    ("first", "last", "why"),
    [(3, 2, "before the first"), (-3, -1, "passed"), (0, 366, "365"), (-366, 1, "365")],
)
def test_dates_that_make_no_sense_are_refused(fed, first, last, why):
    with pytest.raises(Refusal, match=why):
        go_away(actor=fed["A1"].handler, away_from=day(first), away_until=day(last))
