from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from league.booking.actions import book_week
from league.draft.feature import to_dos
from league.draft.lineups import replace_member
from league.draft.models import Draft
from league.draft.picks import finish_draft, keep_draft_moving, make_pick, pick_from_list, undo_pick
from league.draft.stages import Stage
from league.draft.turns import pick_number, picks_to_come, seat_of
from legion.core.models import LogEntry, Notice
from legion.core.refusals import NotAllowed, Refusal
from legion.core.timeline import keep_time
from matches.shows.actions import announce_show
from matches.shows.card import Booking, set_card
from roster.applications.review import remove_wrestler
from roster.seasons.models import Season
from roster.wrestlers.careers import set_status
from roster.wrestlers.models import Wrestler
from tests.league.draft.weekend import Weekend
from tests.wording import Says


def wait(hours):
    Draft.objects.update(clock_started_at=F("clock_started_at") - timedelta(hours=hours))
    keep_time()


@given(st.integers(2, 32), st.integers(0, 7), st.integers(0, 250))
def test_the_snake_turns_at_each_end_until_the_teams_are_full(teams, room, available):
    there = list(range(teams))
    snake = ((there + there[::-1]) * 4)[: min(teams * room, available)]
    coming = picks_to_come([room] * teams, 0, available)
    assert coming == list(enumerate(snake, start=1))
    assert all(pick_number((n - 1) // teams, seat_of(n, teams), teams) == n for n, _ in coming)


def test_a_draft_runs_in_snake_order_and_tells_people(weekend):
    Season.objects.update(resharing_open=True)
    weekend.started().pick(7, 6, 5, 4)
    assert (weekend.sides(), weekend.stage) == (["W1 W7 W4", "W2 W6 W5"], Stage.DONE)
    assert not Season.current().resharing_open

    def told(number):
        return " | ".join(
            n.subject for n in Notice.objects.filter(recipient=weekend[number].handler)
        )

    assert told(2).count("It is your turn") == 2
    assert told(7).split(" | ") == [Says("W7", "drafted", "Team W1")]
    assert "you have a free agent" in told(3)


def test_a_double_click_at_the_snakes_turn_picks_once(weekend):
    weekend.started().pick(3)
    second = {"actor": weekend[2].handler, "team": weekend.team(2), "number": 2}
    make_pick(wrestler=weekend[4], **second)
    make_pick(wrestler=weekend[4], **second)
    with pytest.raises(Refusal, match=r"Pick 2 .*already.* your turn"):
        make_pick(wrestler=weekend[5], **second)
    assert weekend.sides() == ["W1 W3", "W2 W4"]


def test_a_captain_picks_only_for_their_own_team_in_its_turn(weekend):
    weekend.started()
    by_second = {"actor": weekend[2].handler, "wrestler": weekend[3], "number": 1}
    with pytest.raises(NotAllowed):
        make_pick(team=weekend.team(1), **by_second)
    with pytest.raises(Refusal, match=r"turn.* Team W1"):
        make_pick(team=weekend.team(2), **by_second)


def test_the_commissioner_picks_for_anyone_with_own_interest_marked(weekend):
    Wrestler.objects.filter(name="W2").update(handler=weekend.boss)
    weekend.started()
    for number in (1, 2):
        team, wrestler = weekend.team(number), weekend[number + 2]
        make_pick(actor=weekend.boss, team=team, wrestler=wrestler, number=number)
    picks = LogEntry.objects.filter(summary__startswith="drafted").order_by("pk")
    assert [entry.own_interest for entry in picks] == [False, True]


def test_two_captains_pick_one_wrestler_at_the_same_moment(transactional_db):
    weekend, together = Weekend().started(), Barrier(2)

    def pick(number):
        order = {"actor": weekend[number].handler, "team": weekend.team(number), "number": number}
        wanted = Wrestler.objects.get(name="W3")
        together.wait(timeout=30)
        try:
            return make_pick(wrestler=wanted, **order)
        except Refusal as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as captains:
        first, second = captains.map(pick, (1, 2))
    assert first is None
    assert second in (Says("W3", "gone", "Team W1", "your turn"), Says("pick 1", "turn", "Team W1"))
    assert weekend.sides() == ["W1 W3", "W2"]
    assert (weekend.turn.number, weekend.turn.team) == (2, weekend.team(2))


def test_the_clock_picks_from_the_list_or_else_the_best_placed(weekend):
    weekend.wrestlers[2:] = weekend.wrestlers[:1:-1]
    weekend.started().rank(1, 5)
    wait(11)
    assert weekend.sides() == ["W1", "W2"]
    wait(100)
    keep_time()
    assert weekend.sides() == ["W1 W5", "W2"]
    wait(12)
    assert weekend.sides() == ["W1 W5", "W2 W7"]


def test_a_pick_that_comes_too_late_finds_that_the_clock_has_made_it(weekend):
    team = weekend.started().turn.team
    Draft.objects.update(clock_started_at=F("clock_started_at") - timedelta(hours=12))
    with pytest.raises(Refusal, match=r"Pick 1 .*already"):
        make_pick(actor=weekend[1].handler, team=team, wrestler=weekend[7], number=1)
    assert weekend.sides() == ["W1 W3", "W2"]


def test_with_no_limit_the_clock_never_picks(weekend):
    Season.objects.update(pick_minutes=None)
    weekend.started()
    wait(10_000)
    assert (weekend.turn.number, weekend.turn.deadline) == (1, None)


def test_a_list_can_pick_at_once_skipping_the_taken_and_then_waits(weekend):
    weekend.started().rank(2, 7, 6, at_once=True)
    weekend.pick(7)
    assert (weekend.sides(), weekend.turn.number) == (["W1 W7", "W2 W6"], 3)


def test_the_commissioner_picks_for_the_absent_or_finishes_the_draft(weekend):
    weekend.started().rank(1, 7, 6)
    weekend.run(pick_from_list, number=1)
    with pytest.raises(Refusal, match="at pick 2 now"):
        weekend.run(pick_from_list, number=1)
    weekend.run(finish_draft)
    assert weekend.sides() == ["W1 W7 W6", "W2 W3 W4"]


def test_undo_goes_back_pick_by_pick_and_nothing_picks_again_at_once(weekend):
    weekend.started().rank(2, 5, 6, at_once=True)
    weekend.pick(3, 4)
    wait(100)
    for number in (4, 3, 2):
        weekend.run(undo_pick, number=number)
        keep_draft_moving()
        assert weekend.turn.number == number
    with pytest.raises(Refusal, match="nothing more was undone"):
        weekend.run(undo_pick, number=2)
    assert weekend.sides() == ["W1 W3", "W2"]
    wait(12)
    assert weekend.sides() == ["W1 W3", "W2 W5 W6"]


def test_the_picks_stand_once_a_week_is_announced(weekend):
    weekend.started().run(finish_draft)
    show = weekend.season.shows.get(week=1)
    singles = Booking("singles", [[weekend[1]], [weekend[2]]])
    set_card(actor=weekend.boss, show=show, bookings=[singles])
    announce_show(actor=weekend.boss, show=show)
    with pytest.raises(Refusal, match="picks stand"):
        weekend.run(undo_pick)


def test_a_team_whose_pick_is_taken_off_the_roster_makes_it_up_last(weekend):
    weekend.started().rank(1, 3)
    weekend.pick(3, 4)
    remove_wrestler(actor=weekend.boss, wrestler=weekend[3], reason="Approved by mistake")
    weekend.pick(5, 6, 7)
    assert (weekend.sides(), weekend.stage) == (["W1 W6 W7", "W2 W4 W5"], Stage.DONE)


def test_a_turn_that_comes_back_through_a_removal_gets_its_full_time(weekend):
    weekend.started().pick(3)
    wait(11)
    remove_wrestler(actor=weekend.boss, wrestler=weekend[3], reason="Approved by mistake")
    wait(11)
    assert (weekend.sides(), weekend.turn.number) == (["W1", "W2"], 1)
    assert weekend.turn.deadline


def test_a_team_that_loses_its_captain_still_drafts_and_gets_another(weekend):
    weekend.started()
    remove_wrestler(actor=weekend.boss, wrestler=weekend[1], reason="Approved by mistake")
    assert [task.text for task in to_dos(weekend.boss, Season.current())] == [
        Says("Team W1", "no captain")
    ]
    wait(12)
    replace_member(actor=weekend.boss, team=weekend.team(1), captain=weekend[3], reason="Vacant")
    weekend.pick(4, 5, 6, 7)
    assert weekend.sides() == ["W3 W6 W7", "W2 W4 W5"]


def test_retirements_leave_the_pool_and_can_end_the_draft(weekend):
    weekend.started().rank(1, 7, 6)
    Wrestler.objects.filter(name__in=["W1", "W7"]).update(status="retired")
    with pytest.raises(Refusal, match="W7 isn't an active wrestler"):
        weekend.pick(7)
    wait(12)
    for number in (3, 4, 5):
        set_status(actor=weekend.boss, wrestler=weekend[number], status="retired", reason="Gone")
    weekend.sign(1)
    assert (weekend.sides(), weekend.stage) == (["W1 W6", "W2"], Stage.DONE)


def test_a_captain_is_shown_what_is_waiting(weekend):
    weekend.started()

    def buttons(number):
        return [task.button for task in to_dos(weekend[number].handler, Season.current())]

    assert buttons(1) == ["Make your pick", "Name your team"]
    assert to_dos(weekend[1].handler, Season.current())[0].due == weekend.turn.deadline
    assert buttons(2) == ["Leave a ranked list", "Name your team"]
    weekend.rank(2, 5)
    assert (buttons(2), buttons(3)) == (["Name your team"], [])


def test_undoing_a_pick_clears_the_card_that_was_booked_for_the_old_teams(weekend):
    weekend.started().run(finish_draft)
    show = weekend.season.shows.get(week=1)
    book_week(actor=weekend.boss, show=show)
    weekend.run(undo_pick)
    assert not show.matches.exists()
    weekend.pick(7)
    book_week(actor=weekend.boss, show=show)
    assert show.matches.filter(is_exhibition=False, entrants__name="W7").exists()
