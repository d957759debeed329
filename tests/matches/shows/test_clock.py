from datetime import timedelta

import pytest
from django.utils import timezone

from legion.core.models import LogEntry, Notice
from legion.core.timeline import keep_time
from matches.results.corrections import enter_written_result
from matches.results.models import Outcome
from matches.shows import actions as shows
from matches.shows import clock
from matches.shows.models import Show
from tests.support.leagues import work_the_queue
from tests.support.server import manage, wait_until
from tests.wording import Says


def set_clock(show, **hours_ago):
    times = {name: timezone.now() - timedelta(hours=n) for name, n in hours_ago.items()}
    Show.objects.filter(pk=show.pk).update(**times)


def test_a_show_locks_and_rolls_at_its_deadline_and_not_before(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    set_clock(show, sheet_deadline=-1, publish_at=-2)
    keep_time()
    assert fed.week(1).state == "announced"
    set_clock(show, sheet_deadline=1)
    keep_time()
    work_the_queue(show)
    keep_time()
    assert (fed.week(1).state, Outcome.objects.count()) == ("locked", 1)


def test_a_show_that_rolls_by_hand_only_locks(fed):
    show = fed.show(1, "A1 v B1", until="announced")
    Show.objects.update(rolls_on_lock=False)
    set_clock(show, sheet_deadline=1)
    keep_time()
    work_the_queue(show)
    assert (fed.week(1).state, Outcome.objects.count()) == ("locked", 0)


def test_after_downtime_things_happen_in_the_order_they_were_due(fed):
    second = fed.show(2, "A1 v B1", until="announced")
    first = fed.show(3, "A1 v B2", until="announced")
    set_clock(first, sheet_deadline=40, publish_at=30)
    set_clock(second, sheet_deadline=20, publish_at=10)
    keep_time()
    keep_time()
    done = LogEntry.objects.filter(actor=None, link__startswith="/shows/").order_by("pk")
    assert [entry.summary for entry in done] == [
        f"{verb} {show}" for show in (first, second) for verb in ("locked", "rolled", "published")
    ]


def test_one_shows_trouble_holds_up_no_other(fed, monkeypatch):
    broken, sound = (fed.show(week, "A1 v B1", until="announced") for week in (1, 2))
    set_clock(broken, sheet_deadline=2)
    set_clock(sound, sheet_deadline=1)
    copy_stakes = shows.copy_stakes

    def fail_once(show, match):
        if show == broken:
            raise ValueError("a fault")
        copy_stakes(show, match)

    monkeypatch.setattr(shows, "copy_stakes", fail_once)
    with pytest.raises(ValueError, match="a fault"):
        keep_time()
    assert [fed.week(n).state for n in (1, 2)] == ["announced", "locked"]


def test_a_late_publishing_tells_staff_once_and_happens_when_it_can(fed):
    show = fed.show(1, fed.booking("A1 v B1", is_written=True), until="locked")
    set_clock(show, publish_at=1)
    keep_time()
    keep_time()
    assert Notice.objects.get(recipient=fed.booker).body == Says("no result", "A1 vs. B1")
    enter_written_result(actor=fed.booker, match=show.matches.get(), winning_sides=[0])
    keep_time()
    assert fed.week(1).is_published


def test_the_clock_looks_again_before_it_acts(fed):
    extended = fed.show(1, "A1 v B1", until="announced")
    postponed = fed.show(2, "A1 v B1", until="rolled")
    set_clock(extended, sheet_deadline=-1)
    set_clock(postponed, publish_at=-1)
    clock.SHOW_LOCKS.keep(extended.pk)
    clock.SHOW_GOES_OUT.keep(postponed.pk)
    assert [fed.week(n).state for n in (1, 2)] == ["announced", "locked"]


BOOK_A_TIMED_SHOW = """
import sys
from datetime import timedelta
from django.utils import timezone
sys.path.insert(0, {root!r})
from matches.shows import actions as shows
from tests.support.leagues import Fed

fed = Fed(size=1)
show = fed.show(1, "A1 v B1", until="announced")
soon = timezone.now() + timedelta(seconds=3)
shows.set_times(
    actor=fed.booker, show=show, sheet_deadline=soon, writing_deadline=None,
    publish_at=soon + timedelta(seconds=1), rolls_on_lock=True,
)
"""


@pytest.mark.slow
def test_a_real_server_locks_rolls_and_publishes_with_nobody_clicking(
    serve, database_env, pytestconfig
):
    server = serve(env=database_env)
    script = BOOK_A_TIMED_SHOW.format(root=str(pytestconfig.rootpath))
    manage(server.data, "shell", "-c", script, env=database_env)
    wait_until(lambda: server.get("/api/v1/matches/1/transcript/").status == 200, "the result")
    page = server.get("/shows/1/").text
    assert all(f"{verb} Week 1" in page for verb in ("locked", "rolled", "published"))
