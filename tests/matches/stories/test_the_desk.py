"""Giving out a show's matches, chasing their writers, and what staff know of each handler."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from league.booking.away import go_away
from legion.core.models import Notice
from legion.core.timeline import keep_time
from matches.shows.actions import publish_show, set_times
from matches.shows.models import Show
from matches.stories.sharing_out import Pool
from matches.stories.withdrawing import take_back
from matches.stories.writers import assign_writers, claim_match
from roster.accounts.actions import close_account
from roster.accounts.models import Handler
from tests.support.api import Api, ok
from tests.support.leagues import roll_now
from tests.support.queries import queries_for
from tests.support.stories import write
from tests.support.tabs import Tab


def writers(show):
    return [[one.username for one in match.writers.all()] for match in show.matches.all()]


def desk(fed, client, show):
    client.force_login(fed.booker)
    return Tab(client, reverse("show-writers", args=[show.pk]))


def give(fed, match, name):
    assign_writers(actor=fed.booker, match=match, writers=[fed[name].handler])


def away_today(handler):
    go_away(actor=handler, away_from=timezone.localdate(), away_until=timezone.localdate())


def test_a_proposal_keeps_claims_spares_the_busy_and_ignores_the_dice(fed, client):
    give(fed, fed.show(1, "A2 v B2", until="announced").matches.get(), "A2")
    show = fed.show(2, "A1 v B1", "A2 v B2", "A1 v B1", until="announced")
    claim_match(actor=fed["A1"].handler, match=show.matches.first())
    before = Pool(show).propose({})
    roll_now(actor=fed.booker, show=show)
    assert Pool(show).propose({}) == before
    tab = desk(fed, client, show).press("Propose writers")
    assert writers(show) == [["a1"], [], []]
    assert tab.press("Save the writers").moved_on
    assert writers(show) == [["a1"], ["b2"], ["b1"]]


def test_a_proposal_looks_outside_a_match_whose_handlers_are_away_or_full(fed):
    show = fed.show(1, "A1 v B1", "A1 v B1", "A1 v B1", until="announced")
    away_today(fed["A1"].handler)
    api, address = Api(fed.booker), f"shows/{show.pk}/writers/"
    read = ok(api.get(address))
    body = {"matches": read["proposal"], "version": read["version"]}
    assert ok(api.put(address, body))["proposal"] == []
    assert writers(show) == [["b1"], ["b1"], ["a2"]]
    assert api.put(address, body).status_code >= 400


def test_a_claim_made_meanwhile_stops_the_whole_save_until_the_booker_chooses(fed, client):
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    tab = desk(fed, client, show).press("Propose writers")
    claim_match(actor=fed["B2"].handler, match=show.matches.last())
    assert tab.press("Save the writers").asks
    assert writers(show) == [[], ["b2"]]
    tab.press("Keep what is saved")
    assert writers(show) == [["a1"], ["b2"]]


def test_one_bad_writer_undoes_them_all(fed):
    show, gone = fed.show(1, "A1 v B1", "A2 v B2", until="announced"), fed["B2"].handler
    close_account(handler=gone)
    pairs = zip(show.matches.all(), [fed["A1"].handler, gone], strict=True)
    body = {"matches": [{"match": match.pk, "writers": [one.pk]} for match, one in pairs]}
    assert "A2 vs. B2" in Api(fed.booker).put(f"shows/{show.pk}/writers/", body).text
    assert writers(show) == [[], []]


def test_nudging_them_all_tells_each_debtor_once(fed, client):
    show = fed.show(1, "A1 v B1", "A1 v B2", "A2 v B2", until="rolled")
    first, second, done = show.matches.all()
    give(fed, first, "A1"), give(fed, second, "A1")
    write(fed["A2"].handler, match=done)
    desk(fed, client, show).press("Nudge them all").press("Nudge them all")
    client.post(reverse("show-nudge", args=[show.pk]), {"key": f"match-{first.pk}"})
    notice = Notice.objects.get(subject__contains="is waiting")
    assert notice.recipient == fed["A1"].handler
    assert str(first) in notice.body
    assert str(second) in notice.body


def late(fed):
    rows = ok(Api(fed.booker).get("handlers/activity/"))["results"]
    return {row["username"]: row["deadlines_missed"] for row in rows if row["deadlines_missed"]}


def let_the_deadline_pass(show):
    Show.objects.filter(pk=show.pk).update(writing_deadline=timezone.now())


def test_a_miss_is_what_stood_at_the_deadline_unless_more_time_is_given(fed):
    show = fed.show(1, "A1 v B1", "A2 v B2", "A1 v B2", "A2 v B1", until="rolled")
    slow, replaced, prompt, excused = show.matches.all()
    give(fed, slow, "A1"), give(fed, replaced, "A2"), give(fed, excused, "B1")
    away_today(fed["B1"].handler)
    story = write(fed["B2"].handler, match=prompt)
    let_the_deadline_pass(show)
    write(fed["A1"].handler, match=slow)
    take_back(actor=fed["B2"].handler, piece=story)
    give(fed, replaced, "B2")
    assert late(fed) == {"a1": 1, "a2": 1}

    times = {"sheet_deadline": None, "publish_at": None, "rolls_on_lock": True}
    later = timezone.now() + timedelta(days=1)
    set_times(actor=fed.booker, show=show, writing_deadline=later, reason="Flu", **times)
    assert late(fed) == {"a2": 1}
    let_the_deadline_pass(show)
    keep_time()
    assert late(fed) == {"a2": 1, "b2": 1}
    close_account(handler=(leaver := fed["B2"].handler))
    assert not leaver.missed_deadlines.exists()


@pytest.mark.parametrize(
    ("until", "hours", "expected"),
    [("rolled", 0, {"a1": 1}), ("rolled", 1, {}), ("locked", 0, {})],
    ids=["goes out at the deadline", "goes out early", "isn't rolled"],
)
def test_a_miss_needs_a_deadline_that_could_be_met(fed, until, hours, expected):
    show = fed.show(1, "A1 v B1", until=until)
    give(fed, show.matches.get(), "A1")
    due = timezone.now() + timedelta(hours=hours)
    Show.objects.filter(pk=show.pk).update(writing_deadline=due, publish_at=due)
    if hours:
        publish_show(actor=fed.booker, show=show)
        let_the_deadline_pass(show)
    keep_time()
    assert late(fed) == expected


def test_a_visit_is_one_write_an_hour_and_only_staff_see_it(fed, client):
    visitor = fed["A1"].handler
    client.force_login(visitor)
    long_ago = timezone.now() - timedelta(days=3)
    Handler.objects.filter(pk=visitor.pk).update(last_login=long_ago)
    page = visitor.get_absolute_url()
    [write_] = [sql for sql in queries_for(client, page) if sql.startswith(("UPDATE", "INSERT"))]
    assert "seen_at" in write_
    assert not [sql for sql in queries_for(client, page) if sql.startswith(("UPDATE", "INSERT"))]
    assert Handler.objects.get(pk=visitor.pk).last_visit > long_ago
    assert "Last visit" not in client.get(page).text
    client.force_login(fed.booker)
    for address in (page, reverse("handlers")):
        assert "Last visit: under a minute" in client.get(address).text


@pytest.mark.django_db(transaction=True)
def test_a_visit_does_not_queue_behind_a_change(handler, client):
    client.force_login(handler)
    Handler.objects.update(last_login=None)
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
            writer.execute("BEGIN IMMEDIATE")
            assert client.get(handler.get_absolute_url()).status_code == 200
        assert Handler.objects.get(pk=handler.pk).last_visit is None
    client.get(handler.get_absolute_url())
    assert Handler.objects.get(pk=handler.pk).last_visit


def test_twelve_matches_take_two_presses_and_no_more_queries_than_one(fed, client):
    small = fed.show(1, "A1 v B1", until="announced")
    big = fed.show(2, *["A1 v B1", "A2 v B2"] * 6, until="announced")
    for show in (small, big):
        desk(fed, client, show).press("Propose writers").press("Save the writers")
    assert sorted(writers(big)) == [["a1"]] * 3 + [["a2"]] * 3 + [["b1"]] * 3 + [["b2"]] * 3
    for route in ("show-writers", "show-order"):
        few, many = (queries_for(client, reverse(route, args=[one.pk])) for one in (small, big))
        assert len(few) == len(many)
