"""No moves received."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.booking.absences import declare_absence
from league.seasons.past_results import enter_past_results
from legion.core.models import LogEntry
from legion.core.refusals import NotAllowed, Refusal
from legion.core.timeline import keep_time
from matches.shows import actions as shows
from matches.shows.models import Show
from matches.standing_orders.advance import file_in_advance
from matches.standing_orders.check_ins import attendance, check_in, clear_flag, excuse_miss
from matches.standing_orders.models import CheckIn
from matches.stories.reminders import remind_of_deadlines
from roster.accounts.actions import close_account
from roster.wrestlers.editing import set_strategy
from roster.wrestlers.models import Wrestler
from tests.matches.standing_orders.orders import backwards, locked_list, own, text_of, told
from tests.support.api import Api, failure, ok
from tests.wording import Says


@pytest.fixture(autouse=True)
def _rule_on(fed):
    fed.turn_on("check_ins")


def lock(fed, show):
    shows.lock_show(actor=fed.booker, show=show)
    return dict(show.check_ins.values_list("handler__username", "state"))


def play(fed, weeks, first=1):
    """A1's weeks: missed (x), checked in (o), absent (a) or not booked (-). B1 never misses."""
    for week, mark in enumerate(weeks, start=first):
        if mark == "a":
            declare_absence(**own(fed["A1"]), show=fed.week(week))
        show = fed.show(week, "A1 v B1" if mark in "xo" else "B2 v B1", until="announced")
        for name in ["B1", *{"o": ["A1"], "x": []}.get(mark, ["B2"])]:
            check_in(actor=fed[name].handler, show=show)
        lock(fed, show)


def flag(fed):
    return "".join(one.flag for one in attendance(fed.season))


def test_each_way_of_being_heard_and_of_being_excused(fed):
    fed.turn_on("advance_orders")
    for name in ("C", "D", "E", "F", "Unbooked"):
        fed.sign(name)
    set_strategy(**own(fed["C"]), strategy=backwards(fed["C"]))
    file_in_advance(**own(fed["B1"]), show=fed.week(1), strategy=backwards(fed["B1"]))
    file_in_advance(**own(fed["D"]), show=fed.week(2), strategy=backwards(fed["D"]))
    written = fed.booking("E v F", is_written=True)
    show = fed.show(1, "A1 v B1", "A2 v B2", "C v D", written, until="announced")
    check_in(actor=fed["A1"].handler, show=show)
    set_strategy(**own(fed["A2"]), strategy=backwards(fed["A2"]))
    set_strategy(actor=fed.booker, wrestler=fed["D"], strategy=backwards(fed["D"]), reason="Post.")
    declare_absence(**own(fed["B2"]), show=show)
    heard = dict.fromkeys(["a1", "a2", "b1"], "checked-in")
    assert lock(fed, show) == heard | {"b2": "absent", "c": "missed", "d": "missed"}
    assert locked_list(show, fed["C"]) == fed["C"].strategy_list
    assert told(fed["C"].handler, "No moves received")


def test_a_handler_of_two_misses_once_unless_both_are_absent(fed):
    Wrestler.objects.filter(name="A2").update(handler=fed["A1"].handler)
    Wrestler.objects.filter(name__startswith="B").update(handler=None)
    show = fed.show(1, "A1 v B1", "A2 v B2", until="announced")
    declare_absence(**own(fed["A1"]), show=show)
    assert lock(fed, show) == {"a1": "missed"}


@pytest.mark.parametrize(
    ("weeks", "expected"),
    [
        ("x", ""),
        ("xox", ""),
        ("xax", ""),
        ("xx", "2 check-ins in a row"),
        ("x-x", "2 check-ins in a row"),
        ("xxo", "2 check-ins in a row"),
        ("xoxox", "3 check-ins this season"),
    ],
)
def test_two_in_a_row_or_three_in_a_season_are_flagged(fed, commissioner, client, weeks, expected):
    play(fed, weeks)
    assert flag(fed) == expected
    subjects = [notice.subject for notice in told(commissioner, "has missed")]
    assert subjects == ([Says("A1", expected)] if expected else [])
    client.force_login(commissioner)
    assert ("a1 has missed" in text_of(client.get("/"))) == bool(expected)


def test_unlocking_and_locking_again_counts_once_and_gives_another_chance(fed, commissioner):
    play(fed, "xx")
    show, handler = fed.week(2), fed["A1"].handler
    shows.unlock_show(actor=fed.booker, show=show, reason="Too soon.")
    assert flag(fed) == ""
    assert lock(fed, show)["a1"] == "missed"
    assert len(told(commissioner, "has missed")) == len(told(handler, "received for Week 2")) == 1
    shows.unlock_show(actor=fed.booker, show=show, reason="Again.")
    check_in(actor=handler, show=show)
    assert lock(fed, show)["a1"] == "checked-in"
    assert flag(fed) == ""


def test_an_excuse_is_logged_and_outlasts_an_unlock(fed, commissioner, client):
    play(fed, "xx")
    show, handler = fed.week(2), fed["A1"].handler
    with pytest.raises(NotAllowed):
        excuse_miss(actor=fed.booker, check_in=show.check_ins.get(handler=handler), reason="No.")
    client.force_login(commissioner)
    client.post(f"/shows/{show.pk}/check-in/{handler.pk}/excuse/", {"reason": "A storm."})
    assert flag(fed) == ""
    assert LogEntry.objects.get(reason="A storm.").summary.endswith("missed by a1")
    shows.unlock_show(actor=fed.booker, show=show, reason="Too soon.")
    assert lock(fed, show)["a1"] == "excused"


def test_a_cleared_flag_comes_back_with_the_next_miss_and_own_interest_is_marked(fed, commissioner):
    Wrestler.objects.filter(name="A1").update(handler=commissioner)
    play(fed, "xx")
    ruling = {"actor": commissioner, "season": fed.season, "handler": commissioner}
    clear_flag(**ruling, reason="Spoke to them.")
    assert flag(fed) == ""
    assert LogEntry.objects.get(reason="Spoke to them.").own_interest
    with pytest.raises(Refusal, match="isn't flagged"):
        clear_flag(**ruling, reason="Twice.")
    play(fed, "ox", first=3)
    assert flag(fed) == "3 check-ins this season"


def test_only_weeks_that_lock_under_the_rule_count(fed, client):
    fed.turn_on(has_check_ins=False)
    fed.show(1, "A1 v B1")
    fed.turn_on("check_ins")
    enter_past_results(actor=fed.booker, show=fed.week(2), results=[])
    play(fed, "x", first=3)
    fed.turn_on(has_check_ins=False)
    fed.show(4, "A1 v B1")
    assert set(CheckIn.objects.values_list("show__week", flat=True)) == {3}
    client.force_login(fed["A1"].handler)
    assert "Week 3: missed" in text_of(client.get(f"/seasons/{fed.season.pk}/check-ins/"))


def test_a_reminder_goes_out_and_then_the_clock_counts_the_miss(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    check_in(actor=fed["B1"].handler, show=show)
    week = Show.objects.filter(pk=show.pk)
    week.update(sheet_deadline=timezone.now() + timedelta(hours=2))
    remind_of_deadlines()
    assert "haven't checked in" in told(fed["A1"].handler, "sheet deadline")[0].body
    assert "checked in" not in told(fed["B1"].handler, "sheet deadline")[0].body
    week.update(sheet_deadline=timezone.now())
    keep_time()
    assert show.check_ins.get(state="missed").handler == fed["A1"].handler


def test_one_tap_from_the_home_page_or_the_show(fed, client):
    show = fed.show(1, "A1 v B1", until="announced")
    tap = f"/shows/{show.pk}/check-in/"
    for name, page, query in [("A1", "/", ""), ("B1", show.get_absolute_url(), "?from=show")]:
        client.force_login(fed[name].handler)
        assert f'action="{tap}{query}"' in text_of(client.get(page))
        assert client.post(tap + query).url == page
        assert tap not in text_of(client.get(page))
    assert set(lock(fed, show).values()) == {"checked-in"}


def test_the_record_is_for_the_handler_and_staff_at_a_steady_cost(fed, client):
    url = f"/seasons/{fed.season.pk}/check-ins/"

    def seen_by(person):
        client.force_login(person)
        with CaptureQueriesContext(connection) as queries:
            rows = client.get(url).context["rows"]
        return [row.handler.username for row in rows], len(queries)

    play(fed, "x")
    assert client.get(url).context["rows"] == []
    assert seen_by(fed["B1"].handler)[0] == ["b1"]
    _, cost = seen_by(fed.booker)
    play(fed, "-x", first=2)
    assert seen_by(fed.booker) == (["a1", "b1", "b2"], cost)


def test_closing_an_account_takes_its_record_away(fed):
    play(fed, "xx")
    close_account(handler=fed["A1"].handler)
    assert [one.handler.username for one in attendance(fed.season)] == ["b1"]


def test_by_the_api(fed):
    api, path = Api(fed["A1"].handler), f"shows/{fed.week(1).pk}/check-in/"
    assert ok(api.get(path)) == {"state": "not-asked"}
    assert failure(api.put(path))[1] == "refused"
    show = fed.show(1, "A1 v B1", until="announced")
    assert ok(api.get(path)) == {"state": "due"}
    assert ok(api.put(path)) == {"state": "checked-in"}
    assert failure(Api(fed["A2"].handler).put(path))[1] == "refused"
    lock(fed, show)
    assert ok(Api(fed["B1"].handler).get(path)) == {"state": "missed"}


def test_the_api_gives_staff_everyones_record_and_a_handler_their_own(fed):
    play(fed, "xx")
    show, path = fed.show(3, "A1 v B1", until="announced"), f"seasons/{fed.season.pk}/check-ins/"
    a1, b1 = ({"id": fed[one].handler_id, "name": one.lower()} for one in ("A1", "B1"))
    everyones = ok(Api(fed.booker).get(path))
    assert everyones["due"] == [{"show": show.pk, "handler": one} for one in (a1, b1)]
    assert [(row["handler"], row["misses"], row["flag"]) for row in everyones["handlers"]] == [
        (a1, 2, "2 check-ins in a row"),
        (b1, 0, ""),
    ]
    assert ok(Api(fed["B1"].handler).get(path)) == {
        part: rows[1:] for part, rows in everyones.items()
    }
